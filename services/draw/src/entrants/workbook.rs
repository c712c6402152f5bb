//! Reads the sheets of an .xlsx, .ods or .xls workbook, in memory and time that are bounded.
//!
//! calamine would be the crate for this. But it builds an .ods or .xls sheet as a grid as large as
//! its farthest cell, which a file of a few kilobytes can make gigabytes, and it does not say which
//! rows are hidden.

mod ods;
mod xls;
mod xlsx;
mod xml;

use std::io::{Cursor, Read};

use zip::{ZipArchive, result::ZipError};

pub(super) use self::xls::sheets as xls;
use super::{FileError, Sheet};

const MOST_SHEETS: usize = 64;

/// An .xlsx or .ods file.
pub(super) fn zipped(file: &[u8]) -> Result<Vec<Sheet>, FileError> {
    let mut archive = Archive {
        zip: ZipArchive::new(Cursor::new(file)).map_err(FileError::workbook)?,
        bytes: 16 << 20,
        tags: 1_000_000,
    };
    match archive.part("content.xml")? {
        Some(content) => ods::sheets(&content),
        None => xlsx::sheets(&mut archive),
    }
}

/// A zip file, with how much more may be unpacked from it.
struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    bytes: usize,
    /// The time that XML takes goes by its tags, and millions of empty rows pack into a few kilobytes.
    tags: usize,
}

impl Archive<'_> {
    /// Unpacks a part bit by bit, since the size that an archive states need not be true.
    fn part(&mut self, path: &str) -> Result<Option<String>, FileError> {
        let mut part = match self.zip.by_name(path) {
            Err(ZipError::FileNotFound) => return Ok(None),
            part => part.map_err(FileError::workbook)?,
        };
        let mut bytes = Vec::with_capacity(self.bytes.min(part.size() as usize));
        let mut chunk = vec![0; 64 << 10];
        while let length @ 1.. = part.read(&mut chunk).map_err(FileError::workbook)? {
            let tags = chunk[..length].iter().filter(|&&byte| byte == b'<').count();
            self.bytes = self.bytes.checked_sub(length).ok_or(FileError::TooLarge)?;
            self.tags = self.tags.checked_sub(tags).ok_or(FileError::TooLarge)?;
            bytes.extend(&chunk[..length]);
        }
        String::from_utf8(bytes)
            .map(Some)
            .map_err(FileError::workbook)
    }
}

fn add_sheet(sheets: &mut Vec<Sheet>, sheet: Sheet) -> Result<(), FileError> {
    sheets.push(sheet);
    (sheets.len() <= MOST_SHEETS)
        .then_some(())
        .ok_or(FileError::TooLarge)
}

/// A number as a person would write it: `2`, not `2.0`.
fn number(stored: &str) -> String {
    (stored.parse::<f64>()).map_or_else(|_| stored.to_owned(), |number| number.to_string())
}
