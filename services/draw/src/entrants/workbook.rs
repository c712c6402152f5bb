//! Finds the entrants' sheet in an .xlsx workbook.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{Data, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::FileError;
use super::header::Header;
use super::row::{MOST_ROWS, Row};

/// A small archive can unpack to gigabytes, and one stored string can fill every cell.
const MOST_BYTES: usize = 16 << 20;
const MOST_SHEETS: usize = 32;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// The rows of the one visible sheet that has a header, or else of the one that has anything.
pub(super) fn rows(file: &[u8]) -> Result<Vec<Row>, FileError> {
    check_unpacked_size(file)?;
    let mut workbook = Workbook::new(Cursor::new(file)).map_err(unreadable)?;
    let mut allowance = MOST_BYTES;
    let mut sheets = Vec::new();
    let listed = workbook.sheets_metadata().to_vec();
    if listed.len() > MOST_SHEETS {
        return Err(FileError::TooLarge);
    }
    for sheet in listed {
        if sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet {
            let rows = read_sheet(&mut workbook, &sheet.name, &mut allowance)?;
            sheets.push((sheet.name, rows));
        }
    }
    let any_header = sheets.iter().any(|(_, rows)| Header::find(rows).is_some());
    sheets.retain(|(_, rows)| {
        if any_header {
            Header::find(rows).is_some()
        } else {
            !rows.is_empty()
        }
    });

    let mut candidates = sheets.into_iter();
    match (candidates.next(), candidates.next()) {
        (Some((first, _)), Some((second, _))) => Err(FileError::WhichSheet(first, second)),
        (Some((_, rows)), None) => Ok(rows),
        (None, _) => Err(FileError::Empty),
    }
}

/// Reads cell by cell: a whole range would be as large as the sheet's farthest cell makes it.
fn read_sheet(
    workbook: &mut Workbook<'_>,
    name: &str,
    allowance: &mut usize,
) -> Result<Vec<Row>, FileError> {
    let mut cells = workbook.worksheet_cells_reader(name).map_err(unreadable)?;
    let mut rows: Vec<Row> = Vec::new();
    while let Some(cell) = cells.next_cell().map_err(unreadable)? {
        let text = Data::from(cell.get_value().clone()).to_string();
        *allowance = allowance
            .checked_sub(text.len() + 1)
            .ok_or(FileError::TooLarge)?;
        if text.trim().is_empty() {
            continue;
        }
        let (row, column) = cell.get_position();
        let number = row as usize + 1;
        let mut row = rows
            .pop_if(|last| last.number == number)
            .unwrap_or_else(|| Row::new(number));
        row.set(column as usize, &text);
        if !row.is_blank() {
            rows.push(row);
        }
        if rows.len() > MOST_ROWS {
            return Err(FileError::TooLarge);
        }
    }
    Ok(rows)
}

/// Unpacks everything to nowhere, since the sizes that an archive states need not be true.
fn check_unpacked_size(file: &[u8]) -> Result<(), FileError> {
    let mut archive = ZipArchive::new(Cursor::new(file)).map_err(unreadable)?;
    let mut allowance = MOST_BYTES as u64;
    for index in 0..archive.len() {
        let mut part = archive
            .by_index(index)
            .map_err(unreadable)?
            .take(allowance + 1);
        let size = io::copy(&mut part, &mut io::sink()).map_err(unreadable)?;
        allowance = allowance.checked_sub(size).ok_or(FileError::TooLarge)?;
    }
    Ok(())
}

fn unreadable(cause: impl Display) -> FileError {
    FileError::Workbook(cause.to_string().chars().take(200).collect())
}
