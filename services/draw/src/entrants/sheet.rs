//! The cells of a text file or a worksheet, cleared of what a person cannot see in them.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::{FileError, Meaning};

/// Twice the largest draw.
pub(super) const MOST_ROWS: usize = 4096;
pub(super) const MOST_COLUMNS: usize = 256;
/// Longer than any name, so that cutting a cell short never makes a bad name good.
const MOST_CHARACTERS: usize = 256;

#[derive(Debug, Default)]
pub(crate) struct Sheet {
    pub(crate) name: String,
    pub(crate) hidden: bool,
    /// Those that are not blank, in order.
    pub(crate) rows: Vec<Row>,
    /// The meanings that the organiser has given to columns.
    pub(super) meanings: HashMap<usize, Meaning>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    /// From 1.
    pub(crate) number: usize,
    /// Those that hold something, by column.
    cells: Vec<(usize, Box<str>)>,
    /// How many cells it has, empty ones included.
    pub(super) width: usize,
    pub(super) hidden: bool,
    /// The columns whose text is struck through.
    pub(super) struck: Vec<u8>,
    /// The columns whose text has no quotes and goes on as a name might: `Lee, Ann`.
    pub(super) running_on: Vec<u8>,
    /// Why its cells may have been cut in the wrong places.
    pub(super) doubt: Option<String>,
    /// Whether the organiser has said to take it or to leave it.
    pub(super) chosen: Option<bool>,
}

/// What is left of the room that all the sheets of a file share. A small file can unpack to
/// gigabytes, and one stored string can fill every cell.
pub(super) struct Allowance {
    rows: usize,
    cells: usize,
    bytes: usize,
}

impl Allowance {
    pub(super) fn new() -> Self {
        Self {
            rows: 4 * MOST_ROWS,
            cells: 40 * MOST_ROWS,
            bytes: 4 << 20,
        }
    }

    /// Adds `row` to `sheet`, unless it is blank.
    pub(super) fn add(&mut self, sheet: &mut Sheet, row: Row) -> Result<(), FileError> {
        if row.is_blank() {
            return Ok(());
        }
        let bytes = row.filled().map(|(_, text)| text.len()).sum();
        for (left, used) in [
            (&mut self.rows, 1),
            (&mut self.cells, row.cells.len()),
            (&mut self.bytes, bytes),
        ] {
            *left = left.checked_sub(used).ok_or(FileError::TooLarge)?;
        }
        if sheet
            .rows
            .last()
            .is_some_and(|last| last.number >= row.number)
        {
            return Err(FileError::workbook("its rows are out of order"));
        }
        sheet.rows.push(row);
        if sheet.rows.len() > MOST_ROWS {
            return Err(FileError::TooLarge);
        }
        Ok(())
    }
}

impl Sheet {
    pub(super) fn new(name: &str, hidden: bool) -> Self {
        Self {
            name: tidy(name),
            hidden,
            ..Self::default()
        }
    }

    pub(super) fn width(&self) -> usize {
        self.rows.iter().map(|row| row.width).max().unwrap_or(0)
    }

    pub(super) fn row_mut(&mut self, number: usize) -> Option<&mut Row> {
        let index = self.rows.binary_search_by_key(&number, |row| row.number);
        self.rows.get_mut(index.ok()?)
    }
}

impl Row {
    pub(super) fn new(number: usize) -> Self {
        Self {
            number,
            ..Self::default()
        }
    }

    pub(super) fn set(&mut self, column: usize, text: &str) {
        if column < MOST_COLUMNS {
            self.set_tidy(column, &tidy(text), false);
        }
    }

    /// Like [`set`](Self::set), for text that is [tidy] already.
    pub(super) fn set_tidy(&mut self, column: usize, text: &str, struck: bool) {
        let Ok(small) = u8::try_from(column) else {
            return;
        };
        self.width = self.width.max(column + 1);
        match (self.find(column), text.is_empty()) {
            (Ok(index), true) => drop(self.cells.remove(index)),
            (Ok(index), false) => self.cells[index].1 = text.into(),
            (Err(_), true) => {}
            (Err(index), false) => {
                self.cells.insert(index, (column, text.into()));
                self.struck.extend(struck.then_some(small));
            }
        }
    }

    pub(crate) fn cell(&self, column: usize) -> &str {
        self.find(column).map_or("", |index| &self.cells[index].1)
    }

    /// The cells that hold something, with their columns.
    pub(super) fn filled(&self) -> impl ExactSizeIterator<Item = (usize, &str)> {
        self.cells.iter().map(|(column, text)| (*column, &**text))
    }

    /// Its text, if it has only one cell with any.
    pub(super) fn lone(&self) -> Option<&str> {
        match &self.cells[..] {
            [(_, text)] => Some(text),
            _ => None,
        }
    }

    /// Its first few cells, to know it by.
    pub(super) fn summary(&self) -> String {
        let cells: Vec<_> = self.filled().take(3).map(|(_, text)| text).collect();
        cells.join(", ").chars().take(80).collect()
    }

    pub(super) fn is_blank(&self) -> bool {
        self.cells.is_empty()
    }

    pub(super) fn is_struck(&self, column: usize) -> bool {
        self.struck
            .iter()
            .any(|&struck| usize::from(struck) == column)
    }

    fn find(&self, column: usize) -> Result<usize, usize> {
        self.cells
            .binary_search_by_key(&column, |(column, _)| *column)
    }
}

/// Makes one space of any run of spaces. A line break stays, as it may stand between two names.
pub(super) fn tidy(text: &str) -> String {
    let invisible = ['\0', '\u{1a}', '\u{ad}', '\u{200b}', '\u{2060}', '\u{feff}'];
    let visible = text
        .trim()
        .chars()
        .take(MOST_CHARACTERS)
        .filter(|c| !invisible.contains(c));
    let composed: String = visible.nfc().collect();
    let words = composed.split(|c: char| c.is_whitespace() && c != '\n');
    words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}
