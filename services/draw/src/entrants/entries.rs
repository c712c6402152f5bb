//! Reads what each row enters: who, in which events, with which partner and which seed.

use std::collections::HashSet;

use umpire_core::Name;

use super::{
    Column, FileError, Meaning,
    columns::Layout,
    heading::event_in,
    marks,
    notes::{Notes, Place},
    rows::{Line, whole_name},
    seeds,
    sheet::{MOST_ROWS, Row, Sheet},
    words,
};

/// In all the events together.
const MOST_ENTRIES: usize = 2 * MOST_ROWS;

/// One row's entry in one event.
pub(super) struct Entry {
    pub(super) place: Place,
    /// Empty if the file names none.
    pub(super) event: String,
    /// A person, or a pair as one cell writes it. None for a team whose players are not named.
    pub(super) who: Option<Name>,
    pub(super) partner: Option<Name>,
    pub(super) team: Option<Name>,
    pub(super) order: Option<Order>,
    /// Whether the organiser has said to take its row.
    pub(super) is_chosen: bool,
}

/// Where an entrant stands among the seeded. The lowest `key` is first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Order {
    pub(super) key: f64,
    pub(super) is_seed: bool,
}

/// An event that a row enters, and the cell of that event's own column.
struct Entered<'a> {
    event: &'a str,
    cell: Option<&'a str>,
}

struct Reader<'a> {
    layout: &'a Layout<'a>,
    /// Every name on the sheet, as it is written.
    names: HashSet<&'a str>,
    /// The columns of events in which a number is a seed, and not a tick.
    seeding: Vec<usize>,
    /// The words by which the heading of each column says which events it is for.
    event_words: Vec<Vec<String>>,
    notes: &'a mut Notes,
}

/// Adds the entries of a sheet's `lines` to `entries`.
pub(super) fn read(
    sheet: &Sheet,
    layout: &Layout<'_>,
    lines: &[Line<'_>],
    entries: &mut Vec<Entry>,
    notes: &mut Notes,
) -> Result<(), FileError> {
    let is_seeding = |index: &usize| {
        layout
            .sample(*index)
            .iter()
            .any(|cell| cell.parse().is_ok_and(|seed: u32| seed > 1))
    };
    let mut reader = Reader {
        layout,
        names: lines.iter().map(|line| line.name.as_str()).collect(),
        seeding: layout
            .with(|it| it == Meaning::Event)
            .map(|it| it.index)
            .filter(is_seeding)
            .collect(),
        event_words: layout
            .columns
            .iter()
            .map(|column| words::event_words(&column.heading))
            .collect(),
        notes,
    };
    let lists_events = layout.lists_events();
    for line in lines {
        let (row, is_chosen) = (line.row.number, line.row.chosen == Some(true));
        if let Some(doubt) = line.row.doubt.as_ref().filter(|_| !is_chosen) {
            reader.notes.problem(row, doubt);
            continue;
        }
        if line.name.is_empty() && !lists_events {
            reader.notes.problem(
                row,
                format_args!("row {row} has no name: fill it in, or leave the row out"),
            );
            continue;
        }
        let entered = reader.events(line);
        if entered.is_empty() {
            let who = Some(line.name.clone()).filter(|name| !name.is_empty());
            reader.notes.skipped(
                row,
                &who.unwrap_or_else(|| line.row.summary()),
                "it enters no event",
            );
        }
        for entered in entered {
            let place = Place {
                sheet: sheet.name.clone(),
                row,
            };
            match reader.entry(line, &entered, place, is_chosen) {
                Ok(entry) => entries.push(entry),
                Err(problem) => reader
                    .notes
                    .problem(row, format_args!("row {row} has {problem}")),
            }
            if entries.len() > MOST_ENTRIES || reader.notes.is_overfull {
                return Err(FileError::TooLarge);
            }
        }
    }
    Ok(())
}

impl<'a> Reader<'a> {
    fn events(&mut self, line: &Line<'a>) -> Vec<Entered<'a>> {
        let (layout, row) = (self.layout, line.row);
        let mut entered = Vec::new();
        for column in &layout.columns {
            let cell = row.cell(column.index);
            match column.meaning {
                Meaning::Events => {
                    entered.extend(listed_events(cell).map(|event| Entered { event, cell: None }))
                }
                Meaning::Event if cell.is_empty() || words::answer(cell) == Some(false) => {}
                Meaning::Event
                    if row.is_struck(column.index)
                        || words::is_not_playing(cell)
                        || (line.name.is_empty() && words::is_nobody(cell)) =>
                {
                    self.notes.skipped(
                        row.number,
                        cell,
                        format_args!("it enters nobody in {:?}", column.label()),
                    );
                }
                Meaning::Event => {
                    let is_tick = words::answer(cell).is_some()
                        && !(cell == "1" && self.seeding.contains(&column.index));
                    entered.push(Entered {
                        event: event_in(&column.heading),
                        cell: (!is_tick).then_some(cell),
                    });
                }
                _ => {}
            }
        }
        let says_its_own = layout.has(|it| matches!(it, Meaning::Events | Meaning::Event));
        if entered.is_empty()
            && (!says_its_own || (row.chosen == Some(true) && !line.name.is_empty()))
        {
            entered.push(Entered {
                event: line.event.unwrap_or(""),
                cell: None,
            });
        }
        entered
    }

    /// An error goes on from "row 3 has".
    fn entry(
        &mut self,
        line: &Line<'_>,
        entered: &Entered<'_>,
        place: Place,
        is_chosen: bool,
    ) -> Result<Entry, String> {
        let (row, event) = (line.row, entered.event);
        let event_words = words::event_words(event);
        let text = |meaning| {
            self.column(|it| it == meaning, &event_words)
                .map_or("", |it| row.cell(it.index))
        };
        let (mut who, mut partner, mut order) =
            (line.name.as_str(), text(Meaning::Partner).to_owned(), None);
        if partner.is_empty() {
            partner = whole_name(
                text(Meaning::PartnerGivenName),
                text(Meaning::PartnerSurname),
            );
        }
        let team = text(Meaning::Team);
        let seed = |key| Order { key, is_seed: true };
        match entered.cell.map(|cell| (cell, cell.parse::<u32>())) {
            Some((cell, _)) if who.is_empty() => who = cell,
            Some((_, Ok(number))) => order = Some(seed(number.into())),
            Some((cell, _)) if words::is_doubles(event) == Some(true) && partner.is_empty() => {
                partner = cell.to_owned()
            }
            Some((cell, _)) if words::words(cell) != words::words(event) => {
                let number = row.number;
                self.notes.note(
                    number,
                    format_args!(
                        "row {number} has {cell:?} under {event:?}, which was taken for a yes"
                    ),
                );
            }
            _ => {}
        }
        if let Some(column) = self.column(Meaning::is_order, &event_words) {
            order = order.or(self.order(row, column)?);
        } else if let Some((name, key)) =
            marks::seed(who).filter(|(name, _)| !self.names.contains(name))
        {
            let (number, what) = (
                row.number,
                key.map_or("not seeded".into(), |key| format!("seed {key}")),
            );
            self.notes.note(
                number,
                format_args!("row {number} ({who:?}) was read as {name:?}, {what}"),
            );
            (who, order) = (name, key.map(seed));
        } else if line.is_seeded {
            order = Some(seed(row.number as f64));
        }
        self.note_remarks(row, who);
        let has_partner = words::is_doubles(event) != Some(false)
            && !partner.is_empty()
            && !names_no_partner(&partner);
        Ok(Entry {
            place,
            event: event.to_owned(),
            who: (who != team || who.is_empty())
                .then(|| name(who))
                .transpose()?,
            partner: has_partner.then(|| name(&partner)).transpose()?,
            team: (!team.is_empty()).then(|| name(team)).transpose()?,
            order,
            is_chosen,
        })
    }

    /// Of the columns of a kind, the one that is most plainly for the event with these words.
    fn column(&self, kind: impl Fn(Meaning) -> bool, event: &[String]) -> Option<&'a Column> {
        let columns = self.layout.columns.iter().zip(&self.event_words).rev();
        let fitting = columns.filter(|(column, words)| {
            kind(column.meaning)
                && (event.is_empty() || words.iter().all(|word| event.contains(word)))
        });
        fitting
            .max_by_key(|(_, words)| words.len())
            .map(|(column, _)| column)
    }

    fn order(&mut self, row: &Row, column: &Column) -> Result<Option<Order>, String> {
        let (cell, number, is_seed) = (
            row.cell(column.index),
            row.number,
            column.meaning == Meaning::Seed,
        );
        let key = match seeds::read(cell, column.meaning) {
            seeds::Cell::Blank => return Ok(None),
            seeds::Cell::Unreadable if is_seed && row.chosen.is_none() => {
                return Err(format!(
                    "the seed {cell:?}: a seed is a whole number from 1, or blank"
                ));
            }
            seeds::Cell::EntryCode | seeds::Cell::Unreadable => {
                self.notes.note(
                    number,
                    format_args!(
                        "row {number} has {cell:?} under {:?}, and was not seeded",
                        column.label()
                    ),
                );
                return Ok(None);
            }
            seeds::Cell::Shared(key) => {
                self.notes.note(
                    number,
                    format_args!(
                        "row {number} has {cell:?} under {:?}, which was read as {key}",
                        column.label()
                    ),
                );
                key
            }
            seeds::Cell::Number(key) => key,
        };
        let key = if column.meaning == Meaning::Rating {
            -key
        } else {
            key
        };
        Ok(Some(Order { key, is_seed }))
    }

    /// Points out what was kept though it may mean that someone is not playing.
    fn note_remarks(&mut self, row: &Row, who: &str) {
        let doubts = "tbc maybe perhaps possibly unconfirmed late withdraw withdrawn withdrawing withdrew cancel cancelled injured reserve waitlist";
        let is_doubt = |text: &str| text.len() < 100 && words::has_any(doubts, &words::words(text));
        let number = row.number;
        if who.ends_with('?') || marks::remark(who).is_some_and(|(_, remark)| is_doubt(remark)) {
            self.notes.note(
                number,
                format_args!(
                    "row {number} ({who:?}) was entered with its remark as part of the name"
                ),
            );
        }
        let beside = self
            .layout
            .with(|it| matches!(it, Meaning::Ignored | Meaning::Status))
            .take(32);
        if let Some(cell) = beside
            .map(|column| row.cell(column.index))
            .find(|cell| is_doubt(cell))
        {
            self.notes.note(
                number,
                format_args!("row {number} ({who:?}) was entered, though it says {cell:?}"),
            );
        }
    }
}

/// Forms put commas or semicolons between the boxes that were ticked, and people "and" or a slash.
fn listed_events(cell: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0_i32;
    let parts = cell.split(move |c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth <= 0 && ",;|\n".contains(c)
    });
    let joined = parts
        .filter(|part| words::answer(part.trim()) != Some(false))
        .flat_map(|part| {
            let is_event = |it: &&str| words::names_an_event(it) && words::is_doubles(it).is_some();
            let splits = [" and ", "&", "+", "/"]
                .into_iter()
                .map(|joint| part.split(joint).collect::<Vec<_>>());
            splits
                .into_iter()
                .find(|parts| parts.len() > 1 && parts.iter().all(is_event))
                .unwrap_or(vec![part])
        });
    // What follows in brackets is a fee or a day.
    joined.map(|event| {
        event
            .split_once(" (")
            .filter(|(name, _)| words::names_an_event(name))
            .map_or(event, |it| it.0)
            .trim()
    })
}

/// "TBC", "Need a partner", "Anyone".
fn names_no_partner(text: &str) -> bool {
    let asks = "partner need needed needs looking wanted required anyone any please unknown sure";
    words::is_nobody(text)
        || words::answer(text).is_some()
        || words::has_any(asks, &words::words(text))
}

fn name(text: &str) -> Result<Name, String> {
    if ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!"]
        .iter()
        .any(|error| text.contains(error))
    {
        return Err(format!(
            "the name {text:?}: that is a spreadsheet's error, so mend its formula"
        ));
    }
    // An exported CSV guards what a spreadsheet would take for a formula with an apostrophe.
    let unguarded = (text.strip_prefix('\'')).filter(|rest| rest.starts_with(['=', '+', '-', '@']));
    Name::new(unguarded.unwrap_or(text)).map_err(|error| format!("the name {text:?}: {error}"))
}
