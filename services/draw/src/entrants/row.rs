//! A row of a text file or a sheet, cleared of what a person cannot see in it.

use unicode_normalization::UnicodeNormalization;

/// Twice the largest draw. With the limits below, it bounds what any file can cost.
pub(super) const MOST_ROWS: usize = 4096;
pub(super) const MOST_COLUMNS: usize = 256;
/// Longer than any name, so that cutting a cell short never makes a bad name good.
const MOST_CHARACTERS: usize = 256;

#[derive(Debug)]
pub(super) struct Row {
    /// From 1.
    pub(super) number: usize,
    cells: Vec<String>,
    /// The columns whose text has no quotes and goes on as a name might: `Lee, Ann`.
    pub(super) running_on: Vec<usize>,
}

impl Row {
    pub(super) fn new(number: usize) -> Self {
        Self {
            number,
            cells: Vec::new(),
            running_on: Vec::new(),
        }
    }

    pub(super) fn set(&mut self, column: usize, text: &str) {
        if column < MOST_COLUMNS {
            self.cells
                .resize(self.cells.len().max(column + 1), String::new());
            self.cells[column] = tidy(text);
        }
    }

    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// The cells that hold something, with their columns.
    pub(super) fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        let cells = self.cells.iter().map(String::as_str).enumerate();
        cells.filter(|(_, text)| !text.is_empty())
    }

    pub(super) fn is_blank(&self) -> bool {
        self.filled().next().is_none()
    }

    /// How many cells it has, empty ones included.
    pub(super) fn width(&self) -> usize {
        self.cells.len()
    }
}

/// Makes one space of any run of spaces. A line break stays, as it may stand between two names.
fn tidy(text: &str) -> String {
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
