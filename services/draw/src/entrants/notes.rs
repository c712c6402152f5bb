//! What the reader tells the organiser. Rows count from 1, as a spreadsheet or an editor shows them.

use std::fmt::Display;

use super::sheet::MOST_ROWS;

const MOST_NOTES: usize = 2 * MOST_ROWS;

/// A row of a sheet. A text file's one sheet has no name, and row 0 is the sheet as a whole.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Place {
    pub(crate) sheet: String,
    pub(crate) row: usize,
}

#[derive(Debug)]
pub(crate) struct Note {
    pub(crate) place: Place,
    /// It names its own row, so that it can be shown by itself.
    pub(crate) text: String,
}

impl Note {
    pub(super) fn of_file(text: impl Display) -> Self {
        Self {
            place: Place::default(),
            text: text.to_string(),
        }
    }
}

#[derive(Default)]
pub(super) struct Notes {
    sheet: String,
    notes: Vec<Note>,
    problems: Vec<Note>,
    /// Whether there was more to say than there is room for.
    pub(super) is_overfull: bool,
}

impl Notes {
    /// Later notes are about this sheet.
    pub(super) fn turn_to(&mut self, sheet: &str) {
        sheet.clone_into(&mut self.sheet);
    }

    /// Says what was done about a row, or with 0 about the whole sheet.
    pub(super) fn note(&mut self, row: usize, text: impl Display) {
        if self.notes.len() < MOST_NOTES {
            self.notes.push(self.at(row, text));
        } else {
            self.is_overfull = true;
        }
    }

    pub(super) fn skipped(&mut self, row: usize, text: &str, why: impl Display) {
        self.note(
            row,
            format_args!("row {row} ({text:?}) was left out: {why}"),
        );
    }

    pub(super) fn problem(&mut self, row: usize, text: impl Display) {
        if self.problems.len() < MOST_NOTES {
            self.problems.push(self.at(row, text));
        }
    }

    /// The notes and the problems, each in the order of the file's rows.
    pub(super) fn finish(self, name_sheets: bool) -> (Vec<Note>, Vec<Note>) {
        let finish = |mut notes: Vec<Note>| {
            notes.sort_by(|a, b| (&a.place.sheet, a.place.row).cmp(&(&b.place.sheet, b.place.row)));
            notes.dedup_by(|a, b| a.place == b.place && a.text == b.text);
            for note in notes
                .iter_mut()
                .filter(|note| name_sheets && !note.place.sheet.is_empty())
            {
                note.text = format!("on the sheet {:?}, {}", note.place.sheet, note.text);
            }
            notes
        };
        (finish(self.notes), finish(self.problems))
    }

    fn at(&self, row: usize, text: impl Display) -> Note {
        let sheet = self.sheet.clone();
        Note {
            place: Place { sheet, row },
            text: text.to_string(),
        }
    }
}

/// `"a", "b" and "c"`.
pub(super) fn listed<'a>(items: impl IntoIterator<Item = &'a str>) -> String {
    let quoted: Vec<_> = items.into_iter().map(|item| format!("{item:?}")).collect();
    match quoted.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => quoted.concat(),
    }
}
