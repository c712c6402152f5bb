//! Reads the entrants from the file that a club's secretary really has.
//!
//! A file becomes sheets of cells ([`text`], [`workbook`]), some of which are chosen ([`pick`]).
//! Each column gets a meaning ([`columns`]), each row is taken or skipped ([`rows`]), and what the
//! rows say ([`entries`]) is gathered into events ([`events`]).
//!
//! No set of rules reads every file rightly. So whatever is skipped, chosen or guessed is put in a
//! note, and [`Choices`] overrules it. What cannot even be guessed is a problem, for the organiser
//! to settle in the same way.

mod aligned;
mod choices;
mod columns;
mod encoding;
mod entries;
mod error;
mod events;
mod header;
mod heading;
mod marks;
mod notes;
mod pick;
mod rows;
mod seeds;
mod sheet;
mod similar;
mod text;
mod unlabelled;
mod words;
mod workbook;

use std::collections::HashSet;

use self::notes::Notes;
pub(crate) use self::{
    choices::{Choice, Choices},
    columns::{Column, Meaning},
    error::FileError,
    events::Event,
    notes::Note,
    sheet::Sheet,
};

const MOST_GRID_CELLS: usize = 500_000;

/// What was made of a file.
#[derive(Debug)]
pub(crate) struct Reading {
    /// A file that names no event gives one with no name.
    pub(crate) events: Vec<Event>,
    pub(crate) notes: Vec<Note>,
    /// While there is any, `events` lacks someone or has them wrong.
    pub(crate) problems: Vec<Note>,
    /// Every sheet that has anything on it.
    pub(crate) sheets: Vec<Sheet>,
    /// How those that were read were understood.
    pub(crate) tables: Vec<Table>,
    /// The encoding of a text file.
    pub(crate) encoding: Option<&'static str>,
}

/// How one sheet was understood.
#[derive(Debug)]
pub(crate) struct Table {
    /// Its index in [`Reading::sheets`].
    pub(crate) sheet: usize,
    /// The number of the row that holds the headings.
    pub(crate) header: Option<usize>,
    pub(crate) columns: Vec<Column>,
    /// The numbers of the rows that gave an entrant.
    pub(crate) taken: HashSet<usize>,
}

/// Tells a file's kind by its content, since a name's extension is often wrong.
pub(crate) fn read(file: &[u8], choices: &Choices) -> Result<Reading, FileError> {
    let mut notes = Notes::default();
    let (mut sheets, encoding) = match file {
        [b'P', b'K', 3, 4, ..] => (workbook::zipped(file)?, None),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => (workbook::xls(file)?, None),
        [b'%', b'P', b'D', b'F', ..] => return Err(FileError::Kind("a PDF")),
        [b'{', b'\\', b'r', b't', b'f', ..] => {
            return Err(FileError::Kind("a rich text (RTF) file"));
        }
        _ => {
            let (text, encoding) = encoding::decode(file, choices.encoding.as_deref(), &mut notes)?;
            (vec![text::sheet(&text, &mut notes)?], Some(encoding))
        }
    };
    sheets.retain(|sheet| !sheet.rows.is_empty());
    let picked = pick::sheets(&sheets, &choices.sheets, &mut notes)?;
    choices.apply(&mut sheets, &picked)?;

    let (mut tables, mut entries) = (Vec::new(), Vec::new());
    for &index in &picked {
        let sheet = &sheets[index];
        notes.turn_to(&sheet.name);
        let layout = columns::layout(sheet, &mut notes);
        let event = (picked.len() > 1).then_some(sheet.name.as_str());
        let lines = rows::sift(sheet, &layout, event, &mut notes);
        entries::read(sheet, &layout, &lines, &mut entries, &mut notes)?;
        tables.push(Table {
            sheet: index,
            header: layout.header.map(|header| header.number),
            columns: layout.columns,
            taken: HashSet::new(),
        });
    }
    // Shown as a table, a sheet has a cell for each row and column, however few are filled.
    let grid = tables
        .iter()
        .map(|it| it.columns.len() * sheets[it.sheet].rows.len());
    if grid.sum::<usize>() > MOST_GRID_CELLS {
        return Err(FileError::TooLarge);
    }
    let (events, taken) = events::gather(entries, &mut notes);
    if notes.is_overfull {
        return Err(FileError::TooLarge);
    }
    for table in &mut tables {
        let here = taken
            .iter()
            .filter(|place| place.sheet == sheets[table.sheet].name);
        table.taken = here.map(|place| place.row).collect();
    }
    let (notes, mut problems) = notes.finish(picked.len() > 1);
    if events.is_empty() && problems.is_empty() {
        problems.push(Note::of_file(FileError::Empty));
    }
    Ok(Reading {
        events,
        notes,
        problems,
        sheets,
        tables,
        encoding,
    })
}

#[cfg(test)]
mod tests;
