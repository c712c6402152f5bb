//! What the organiser says in place of what the reader would guess.

use super::{FileError, Meaning, Sheet, sheet::MOST_COLUMNS};

/// More than anyone makes by hand. It bounds the work that a request can ask for.
const MOST_CHOICES: usize = 8192;

#[derive(Debug, Default)]
pub(crate) struct Choices {
    /// The sheets to read. Of several, each is an event.
    pub(crate) sheets: Vec<String>,
    pub(crate) encoding: Option<String>,
    /// Each with the name of its sheet, which is empty for every sheet that is read.
    pub(crate) changes: Vec<(String, Choice)>,
}

/// Rows count from 1, and columns from 0.
#[derive(Debug)]
pub(crate) enum Choice {
    Column {
        column: usize,
        meaning: Meaning,
    },
    Row {
        row: usize,
        taken: bool,
    },
    Cell {
        row: usize,
        column: usize,
        text: String,
    },
}

impl Choices {
    /// Writes the choices into those of the `sheets` that are `picked`.
    pub(super) fn apply(&self, sheets: &mut [Sheet], picked: &[usize]) -> Result<(), FileError> {
        if self.changes.len() * picked.len() > MOST_CHOICES {
            return Err(FileError::Choice(
                "rows",
                format!("give up to {MOST_CHOICES} choices in all"),
            ));
        }
        for (name, choice) in &self.changes {
            let mut applied = false;
            for &index in picked {
                let sheet = &mut sheets[index];
                applied |=
                    (name.is_empty() || *name == sheet.name) && choice.apply(sheet).is_some();
            }
            if !applied {
                return Err(choice.misses(name));
            }
        }
        Ok(())
    }
}

impl Choice {
    /// `None` if the sheet has no such row or column.
    fn apply(&self, sheet: &mut Sheet) -> Option<()> {
        match *self {
            Self::Column { column, meaning } => {
                (column < sheet.width()).then(|| sheet.meanings.insert(column, meaning))?;
            }
            Self::Row { row, taken } => sheet.row_mut(row)?.chosen = Some(taken),
            Self::Cell {
                row,
                column,
                ref text,
            } => {
                let row = sheet.row_mut(row).filter(|_| column < MOST_COLUMNS)?;
                row.set(column, text);
                row.doubt = None;
            }
        }
        Some(())
    }

    fn misses(&self, sheet: &str) -> FileError {
        let (field, what) = match self {
            Self::Column { column, .. } => ("columns", format!("column {}", column + 1)),
            Self::Row { row, .. } => ("rows", format!("row {row}")),
            Self::Cell { row, column, .. } => {
                ("cells", format!("row {row}, column {}", column + 1))
            }
        };
        FileError::Choice(
            field,
            match sheet {
                "" => format!("what was read has nothing in {what}"),
                sheet => format!("no sheet {sheet:?} with anything in {what} was read"),
            },
        )
    }
}
