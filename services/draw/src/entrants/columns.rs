//! Gives each column of a sheet its meaning.

use std::collections::BTreeSet;

use super::{
    header::Header,
    heading::{Heading, Part, Whose},
    notes::{Notes, listed},
    seeds,
    sheet::{Row, Sheet},
    unlabelled, words,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    Ignored,
    /// A person's whole name, or a pair's two.
    Name,
    GivenName,
    MiddleName,
    Surname,
    Partner,
    PartnerGivenName,
    PartnerSurname,
    /// What the entrant is called, whoever plays.
    Team,
    Seed,
    /// Seeds by it, the lowest first.
    Rank,
    /// Seeds by it, the highest first.
    Rating,
    /// The events that the row enters.
    Events,
    /// The one event in its heading.
    Event,
    /// Whether the row is playing.
    Status,
}

#[derive(Debug)]
pub(crate) struct Column {
    /// From 0.
    pub(crate) index: usize,
    pub(crate) heading: String,
    pub(crate) meaning: Meaning,
}

/// A sheet's header, and each column that holds anything.
pub(super) struct Layout<'a> {
    pub(super) header: Option<&'a Row>,
    pub(super) body: &'a [Row],
    pub(super) columns: Vec<Column>,
}

impl Meaning {
    /// Whether it says who the row is about.
    pub(super) fn is_name(self) -> bool {
        matches!(
            self,
            Self::Name | Self::GivenName | Self::MiddleName | Self::Surname | Self::Team
        )
    }

    pub(super) fn is_order(self) -> bool {
        matches!(self, Self::Seed | Self::Rank | Self::Rating)
    }
}

impl Column {
    /// Its heading, or else its number.
    pub(super) fn label(&self) -> String {
        match &*self.heading {
            "" => format!("column {}", self.index + 1),
            heading => heading.to_owned(),
        }
    }
}

impl Layout<'_> {
    pub(super) fn with(&self, wanted: impl Fn(Meaning) -> bool) -> impl Iterator<Item = &Column> {
        self.columns
            .iter()
            .filter(move |column| wanted(column.meaning))
    }

    pub(super) fn has(&self, wanted: impl Fn(Meaning) -> bool) -> bool {
        self.with(wanted).next().is_some()
    }

    /// Whether each column is an event's own list of entrants.
    pub(super) fn lists_events(&self) -> bool {
        self.has(|it| it == Meaning::Event)
            && !self.has(|it| !matches!(it, Meaning::Event | Meaning::Ignored))
            && self.with(|it| it == Meaning::Event).any(|column| {
                self.sample(column.index)
                    .iter()
                    .any(|cell| words::answer(cell).is_none())
            })
            && self
                .with(|it| it == Meaning::Ignored)
                .all(|column| unlabelled::is_numbering(&self.sample(column.index)))
    }

    /// Some of what a column holds, which is enough to tell its kind.
    pub(super) fn sample(&self, column: usize) -> Vec<&str> {
        let cells = self.body.iter().map(|row| row.cell(column));
        cells.filter(|cell| !cell.is_empty()).take(40).collect()
    }

    pub(super) fn set(&mut self, index: usize, meaning: Meaning) {
        if let Some(column) = self.columns.iter_mut().find(|column| column.index == index) {
            column.meaning = meaning;
        }
    }
}

pub(super) fn layout<'a>(sheet: &'a Sheet, notes: &mut Notes) -> Layout<'a> {
    let header = Header::find(&sheet.rows).or_else(|| unlabelled::header(&sheet.rows));
    let (row, body, mut headings) = match header {
        Some(header) => (Some(header.row), header.body, header.headings),
        None => (None, &sheet.rows[..], Vec::new()),
    };
    let filled = row.into_iter().chain(body).flat_map(Row::filled);
    let used: BTreeSet<usize> = filled
        .map(|(column, _)| column)
        .chain(sheet.meanings.keys().copied())
        .collect();
    let column = |index| Column {
        index,
        heading: row.map_or("", |row| row.cell(index)).to_owned(),
        meaning: Meaning::Ignored,
    };
    let mut layout = Layout {
        header: row,
        body,
        columns: used.into_iter().map(column).collect(),
    };

    // The organiser's choice of names, or of an order, replaces the reader's.
    let chosen = |kind: fn(Meaning) -> bool| sheet.meanings.values().any(|&meaning| kind(meaning));
    let names_are_blank = headings
        .iter()
        .any(|&(index, it)| it.is_name() && layout.sample(index).is_empty());
    headings.retain(|(index, _)| {
        !sheet.meanings.contains_key(index) && !layout.sample(*index).is_empty()
    });
    by_names(&mut layout, &headings, !chosen(Meaning::is_name));
    by_events(&mut layout, &headings);
    if !chosen(Meaning::is_order) {
        seeds::choose_columns(&mut layout, &headings, notes);
    }
    for (&index, &meaning) in &sheet.meanings {
        layout.set(index, meaning);
    }
    if !layout.has(Meaning::is_name) && !layout.lists_events() && !names_are_blank {
        unlabelled::guess(&mut layout, &headings, &sheet.meanings, notes);
    }
    if !layout.has(Meaning::is_name) && !layout.lists_events() && !body.is_empty() {
        notes.problem(
            0,
            "no column was found that holds the names: say which does, or head it Name",
        );
    }
    let events = layout.with(|it| matches!(it, Meaning::Events | Meaning::Event));
    let events: Vec<_> = events
        .filter(|it| !sheet.meanings.contains_key(&it.index))
        .collect();
    if !events.is_empty() {
        notes.note(
            0,
            format_args!("who enters which event was read from {}", labels(events)),
        );
    }
    note_ignored(&layout, &headings, sheet, notes);
    layout
}

fn by_names(layout: &mut Layout<'_>, headings: &[(usize, Heading)], choose_entrant: bool) {
    let find = |wanted| {
        headings
            .iter()
            .find(|(_, it)| *it == wanted)
            .map(|&(index, _)| index)
    };
    let mut has_partner = false;
    for &(index, heading) in headings {
        // "Do you need a partner?" holds answers.
        let holds_names = || {
            layout
                .sample(index)
                .iter()
                .any(|cell| words::answer(cell).is_none())
        };
        if let Heading::Name(Whose::Partner, part) = heading
            && holds_names()
        {
            has_partner = true;
            layout.set(
                index,
                match part {
                    Part::Whole => Meaning::Partner,
                    Part::Given | Part::Middle => Meaning::PartnerGivenName,
                    Part::Surname => Meaning::PartnerSurname,
                },
            );
        }
    }
    if !choose_entrant {
        return;
    }
    let owners = || {
        headings.iter().filter_map(|(_, heading)| match *heading {
            Heading::Name(whose, part) if whose < Whose::Partner => Some((whose, part)),
            _ => None,
        })
    };
    let has_both_halves = |whose| {
        [Part::Given, Part::Surname]
            .iter()
            .all(|&part| find(Heading::Name(whose, part)).is_some())
    };
    let is_complete = |&(whose, part): &(Whose, Part)| {
        part == Part::Whole || whose == Whose::Child || has_both_halves(whose)
    };
    let whose =
        (owners().filter(is_complete).map(|it| it.0).min()).or(owners().map(|it| it.0).min());
    // Whoever fills in a form for a team is its contact, unless they name a partner too.
    let team = find(Heading::Team)
        .filter(|_| has_partner || whose.is_none_or(|whose| whose == Whose::Sender));
    if let Some(team) = team {
        layout.set(team, Meaning::Team);
    }
    let Some(whose) = whose.filter(|_| has_partner || team.is_none()) else {
        return;
    };
    let part = |part| {
        // "Player's first name" may stand beside a plain "Surname".
        let unsaid = || {
            find(Heading::Name(Whose::Unsaid, part))
                .filter(|_| find(Heading::Name(whose, Part::Whole)).is_none())
        };
        find(Heading::Name(whose, part))
            .or_else(|| unsaid().filter(|_| part != Part::Whole && !has_both_halves(Whose::Unsaid)))
    };
    match (part(Part::Given), part(Part::Whole), part(Part::Surname)) {
        // Beside one half of a name, "Name" is the other half: "Vorname;Name", "Name,Surname".
        (Some(given), _, Some(surname))
        | (Some(given), Some(surname), None)
        | (None, Some(given), Some(surname)) => {
            layout.set(given, Meaning::GivenName);
            layout.set(surname, Meaning::Surname);
            if let Some(middle) = part(Part::Middle) {
                layout.set(middle, Meaning::MiddleName);
            }
        }
        (given, whole, surname) => {
            if let Some(name) = whole.or(surname).or(given) {
                layout.set(name, Meaning::Name);
            }
        }
    }
}

fn by_events(layout: &mut Layout<'_>, headings: &[(usize, Heading)]) {
    let with = |wanted| {
        headings
            .iter()
            .filter(move |(_, it)| *it == wanted)
            .map(|&(index, _)| index)
    };
    // One such column is as likely to be a fact about people, such as "Juniors".
    if with(Heading::Event).count() > 1 {
        with(Heading::Event).for_each(|index| layout.set(index, Meaning::Event));
    }
    // A draw's exported standings say who withdrew from it, and those are its entrants all the same.
    let is_standings = ["wins", "losses"].iter().all(|word| {
        layout
            .columns
            .iter()
            .any(|it| it.heading.eq_ignore_ascii_case(word))
    });
    with(Heading::Status)
        .filter(|_| !is_standings)
        .for_each(|index| layout.set(index, Meaning::Status));

    let holds_events = |index| {
        let sample = layout.sample(index);
        let is_event = |cell: &str| {
            cell.split([',', ';', '\n'])
                .take(2)
                .any(|it| words::names_an_event(it) && words::is_doubles(it).is_some())
        };
        // Two letters, such as "MD", may be anything.
        let longer = || sample.iter().filter(|cell| cell.len() > 3).take(10);
        longer().filter(|cell| is_event(cell)).count() * 2 > longer().count()
            || (with(Heading::Events).any(|it| it == index)
                && sample.iter().any(|cell| words::answer(cell).is_none()))
    };
    let is_free = |column: &&Column| {
        matches!(column.meaning, Meaning::Ignored | Meaning::Status) && layout.columns.len() > 1
    };
    let free = layout
        .columns
        .iter()
        .filter(is_free)
        .map(|column| column.index);
    for index in free
        .filter(|&index| holds_events(index))
        .take(4)
        .collect::<Vec<_>>()
    {
        layout.set(index, Meaning::Events);
    }
}

fn note_ignored(
    layout: &Layout<'_>,
    headings: &[(usize, Heading)],
    sheet: &Sheet,
    notes: &mut Notes,
) {
    let heading = |column: &Column| {
        headings
            .iter()
            .find(|(index, _)| *index == column.index)
            .map(|it| it.1)
    };
    let might_matter = |column: &&Column| {
        let sample = layout.sample(column.index);
        let is_numbering = column.heading.len() < 2 && unlabelled::is_numbering(&sample);
        !(sample.is_empty()
            || is_numbering
            || sheet.meanings.contains_key(&column.index)
            || heading(column) == Some(Heading::Detail))
    };
    let ignored = layout
        .with(|it| it == Meaning::Ignored)
        .filter(might_matter);
    let (rivals, others): (Vec<_>, Vec<_>) =
        ignored.partition(|column| heading(column).is_some_and(Heading::is_name));
    if !rivals.is_empty() {
        let names = labels(layout.with(Meaning::is_name).collect());
        notes.note(
            0,
            format_args!(
                "the names were read from {names}, and not from {}",
                labels(rivals)
            ),
        );
    }
    if !others.is_empty() {
        let noun = if others.len() == 1 {
            "column was"
        } else {
            "columns were"
        };
        notes.note(
            0,
            format_args!("{} {noun} ignored: {}", others.len(), labels(others)),
        );
    }
}

fn labels(columns: Vec<&Column>) -> String {
    let labels: Vec<_> = columns.into_iter().map(Column::label).collect();
    listed(labels.iter().map(String::as_str))
}
