//! The binary workbooks of Excel 97 to 2003, as [MS-XLS] describes them.
//!
//! [MS-XLS]: https://learn.microsoft.com/en-us/openspecs/office_file_formats/ms-xls/

use std::{
    collections::BTreeMap,
    io::{Cursor, Read},
    iter,
};

use super::add_sheet;
use crate::entrants::{
    FileError,
    sheet::{Allowance, Row, Sheet, tidy},
};

const BOF: u16 = 0x0809;
const EOF: u16 = 0x000a;
const CONTINUE: u16 = 0x003c;
const FILE_PASS: u16 = 0x002f;
const FONT: u16 = 0x0031;
const XF: u16 = 0x00e0;
const BOUND_SHEET: u16 = 0x0085;
const SST: u16 = 0x00fc;
const ROW: u16 = 0x0208;
const LABEL_SST: u16 = 0x00fd;
const LABEL: u16 = 0x0204;
const NUMBER: u16 = 0x0203;
const RK: u16 = 0x027e;
const MUL_RK: u16 = 0x00bd;
const BOOL_ERR: u16 = 0x0205;
const FORMULA: u16 = 0x0006;
const STRING: u16 = 0x0207;

const BIFF8: u16 = 0x0600;
/// A cell takes 14 bytes of the file, and may stand for a long shared string.
const MOST_TEXT: usize = 4 << 20;

/// What a workbook's sheets share.
#[derive(Default)]
struct Shared {
    strings: Vec<Box<str>>,
    /// For each style of a cell, whether it strikes through.
    striking: Vec<bool>,
    /// Each sheet with no rows yet, and where its records begin.
    sheets: Vec<Sheet>,
    starts: Vec<usize>,
}

pub(in crate::entrants) fn sheets(file: &[u8]) -> Result<Vec<Sheet>, FileError> {
    let mut compound = cfb::CompoundFile::open(Cursor::new(file)).map_err(FileError::workbook)?;
    let stream = compound.open_stream("/Workbook");
    let stream = stream.map_err(|_| {
        FileError::Kind("a .doc file, a workbook from before 1997, or one with a password")
    })?;
    let mut bytes = Vec::new();
    (stream.take(file.len() as u64).read_to_end(&mut bytes)).map_err(FileError::workbook)?;

    let mut shared = shared(&bytes)?;
    let mut sheets = std::mem::take(&mut shared.sheets);
    let mut allowance = Allowance::new();
    for (sheet, &start) in sheets.iter_mut().zip(&shared.starts) {
        // Ending at the next sheet keeps them from all claiming the same records.
        let end = shared
            .starts
            .iter()
            .copied()
            .filter(|&other| other > start)
            .min();
        let is_alone = shared
            .starts
            .iter()
            .filter(|&&other| other == start)
            .count()
            == 1;
        let records = bytes
            .get(start..end.unwrap_or(bytes.len()))
            .filter(|_| is_alone);
        for row in rows(records.ok_or_else(cut_short)?, &shared)?.into_values() {
            allowance.add(sheet, row)?;
        }
    }
    Ok(sheets)
}

fn shared(bytes: &[u8]) -> Result<Shared, FileError> {
    let (mut shared, mut fonts) = (Shared::default(), Vec::new());
    for (kind, mut record) in records(bytes).take_while(|(kind, _)| *kind != EOF) {
        match kind {
            BOF if record.u16()? != BIFF8 => {
                return Err(FileError::Kind("a workbook from before 1997"));
            }
            FILE_PASS => return Err(FileError::Kind("a workbook with a password")),
            FONT => {
                fonts.push(record.skip(2)?.u16()? & 0x8 != 0);
                // No font has the number 4.
                fonts.extend((fonts.len() == 4).then_some(false));
            }
            XF => shared
                .striking
                .push(fonts.get(usize::from(record.u16()?)) == Some(&true)),
            BOUND_SHEET => {
                let (start, [hidden, kind, length]) = (record.u32()?, record.bytes()?);
                if kind == 0 {
                    add_sheet(
                        &mut shared.sheets,
                        Sheet::new(&record.string(length.into())?, hidden & 0x3 != 0),
                    )?;
                    shared.starts.push(start as usize);
                }
            }
            SST => {
                for _ in 0..record.skip(4)?.u32()? {
                    let length = record.u16()?;
                    shared.strings.push(record.string(length)?.into());
                }
            }
            _ => {}
        }
    }
    Ok(shared)
}

fn rows(bytes: &[u8], shared: &Shared) -> Result<BTreeMap<u16, Row>, FileError> {
    let (mut rows, mut text_bytes, mut formula) = (BTreeMap::new(), 0, (0, 0, 0));
    for (kind, mut record) in records(bytes).take_while(|(kind, _)| *kind != EOF) {
        let mut set = |(row, column, style): (u16, u16, u16), text: &str| {
            let is_struck = shared.striking.get(usize::from(style)) == Some(&true);
            row_at(&mut rows, row).set_tidy(column.into(), text, is_struck);
            text_bytes += text.len();
            (text_bytes <= MOST_TEXT)
                .then_some(())
                .ok_or(FileError::TooLarge)
        };
        match kind {
            LABEL_SST => {
                let (cell, index) = (record.cell()?, record.u32()?);
                set(
                    cell,
                    shared.strings.get(index as usize).ok_or_else(cut_short)?,
                )?;
            }
            LABEL | STRING => {
                let cell = if kind == LABEL {
                    record.cell()?
                } else {
                    formula
                };
                let length = record.u16()?;
                set(cell, &record.string(length)?)?;
            }
            NUMBER => set(
                record.cell()?,
                &f64::from_le_bytes(record.bytes()?).to_string(),
            )?,
            RK => set(record.cell()?, &packed_number(record.u32()?).to_string())?,
            MUL_RK => {
                let (row, first) = (record.u16()?, record.u16()?);
                for column in (first..=u16::MAX).take(record.data.len() / 6) {
                    set(
                        (row, column, record.u16()?),
                        &packed_number(record.u32()?).to_string(),
                    )?;
                }
            }
            BOOL_ERR => {
                let (cell, [value, is_error]) = (record.cell()?, record.bytes()?);
                set(cell, flag(value, is_error != 0))?;
            }
            FORMULA => {
                formula = record.cell()?;
                match record.bytes()? {
                    [kind @ (1 | 2), _, value, _, _, _, 0xff, 0xff] => {
                        set(formula, flag(value, kind == 2))?
                    }
                    // Its text, if it has any, is in the next string record.
                    [.., 0xff, 0xff] => {}
                    number => set(formula, &f64::from_le_bytes(number).to_string())?,
                }
            }
            ROW => {
                let row = record.u16()?;
                if record.skip(10)?.u16()? & 0x20 != 0 {
                    row_at(&mut rows, row).hidden = true;
                }
            }
            _ => {}
        }
    }
    Ok(rows)
}

fn row_at(rows: &mut BTreeMap<u16, Row>, row: u16) -> &mut Row {
    rows.entry(row)
        .or_insert_with(|| Row::new(usize::from(row) + 1))
}

fn flag(value: u8, is_error: bool) -> &'static str {
    match (is_error, value) {
        (true, _) => "#N/A",
        (false, 0) => "FALSE",
        (false, _) => "TRUE",
    }
}

/// Thirty bits of an integer or of a float, and perhaps a hundredth of that.
fn packed_number(bits: u32) -> f64 {
    let number = if bits & 0x2 == 0 {
        f64::from_bits(u64::from(bits & !0x3) << 32)
    } else {
        f64::from(bits.cast_signed() >> 2)
    };
    number / if bits & 0x1 == 0 { 1.0 } else { 100.0 }
}

fn records(mut bytes: &[u8]) -> impl Iterator<Item = (u16, Record<'_>)> {
    iter::from_fn(move || {
        let (kind, data, rest) = split_record(bytes)?;
        bytes = rest;
        Some((kind, Record { data, rest }))
    })
}

fn split_record(bytes: &[u8]) -> Option<(u16, &[u8], &[u8])> {
    let ([a, b, c, d], bytes) = bytes.split_first_chunk()?;
    let (data, rest) = bytes.split_at_checked(u16::from_le_bytes([*c, *d]).into())?;
    Some((u16::from_le_bytes([*a, *b]), data, rest))
}

/// What is unread of a record, which may go on in the records after it.
struct Record<'a> {
    data: &'a [u8],
    rest: &'a [u8],
}

impl Record<'_> {
    fn bytes<const N: usize>(&mut self) -> Result<[u8; N], FileError> {
        let mut bytes = [0; N];
        for byte in &mut bytes {
            while self.data.is_empty() {
                let Some((CONTINUE, data, rest)) = split_record(self.rest) else {
                    return Err(cut_short());
                };
                (self.data, self.rest) = (data, rest);
            }
            (*byte, self.data) = (self.data[0], &self.data[1..]);
        }
        Ok(bytes)
    }

    fn skip(&mut self, count: usize) -> Result<&mut Self, FileError> {
        (0..count).try_for_each(|_| self.bytes::<1>().map(drop))?;
        Ok(self)
    }

    fn u16(&mut self) -> Result<u16, FileError> {
        self.bytes().map(u16::from_le_bytes)
    }

    fn u32(&mut self) -> Result<u32, FileError> {
        self.bytes().map(u32::from_le_bytes)
    }

    /// A cell's row, column and style.
    fn cell(&mut self) -> Result<(u16, u16, u16), FileError> {
        Ok((self.u16()?, self.u16()?, self.u16()?))
    }

    /// A string of `length` UTF-16 units, tidied.
    fn string(&mut self, length: u16) -> Result<String, FileError> {
        let [mut flags] = self.bytes()?;
        let runs = if flags & 0x8 == 0 { 0 } else { self.u16()? };
        let readings = if flags & 0x4 == 0 { 0 } else { self.u32()? };
        let mut units = Vec::new();
        for _ in 0..length {
            // Each record that the text goes on in says anew whether its units have a high byte.
            if self.data.is_empty() {
                [flags] = self.bytes()?;
            }
            units.push(if flags & 0x1 == 0 {
                self.bytes::<1>()?[0].into()
            } else {
                self.u16()?
            });
        }
        self.skip(4 * usize::from(runs))?.skip(readings as usize)?;
        Ok(tidy(&String::from_utf16_lossy(&units)))
    }
}

fn cut_short() -> FileError {
    FileError::workbook("a part of it is missing")
}
