//! Calls the roll: rows become entrants, each named once, in seeded order.

use std::collections::HashMap;
use std::hash::Hash;

use umpire_kit::Name;
use unicode_normalization::UnicodeNormalization;

use super::header::{Header, Heading};
use super::row::Row;
use super::title::{self, unmark};
use super::{Entrants, FileError};

/// How many repeats one message names.
const NAMED_REPEATS: usize = 10;

struct Entry {
    row: usize,
    name: Name,
    seed: Option<u32>,
}

pub(super) fn call(rows: &[Row]) -> Result<Entrants, FileError> {
    let mut entries = match Header::find(rows) {
        Some(header) => table(&header)?,
        None => list(rows)?,
    };
    if entries.is_empty() {
        return Err(FileError::Empty);
    }
    let mut repeated = repeats(
        &entries,
        |entry| Some(&entry.name),
        |name| format!("{:?}", name.as_str()),
    );
    repeated.extend(repeats(
        &entries,
        |entry| entry.seed,
        |seed| format!("seed {seed}"),
    ));
    if !repeated.is_empty() {
        repeated.truncate(NAMED_REPEATS);
        return Err(FileError::Repeats(repeated.join("; ")));
    }
    entries.sort_by_key(|entry| (entry.seed.is_none(), entry.seed));
    Ok(Entrants {
        seeded: entries
            .iter()
            .map(|entry| u32::from(entry.seed.is_some()))
            .sum(),
        names: entries.into_iter().map(|entry| entry.name).collect(),
    })
}

fn table(header: &Header<'_>) -> Result<Vec<Entry>, FileError> {
    let columns = header.columns()?;
    let body = without_total(header.body);
    let mut entries = Vec::new();
    // A printed table repeats its header on each page.
    for row in body
        .iter()
        .filter(|row| !row.filled().eq(header.row.filled()))
    {
        let seed = columns
            .seed
            .map_or(Ok(None), |column| seed(row, row.cell(column)))?;
        let name = match columns.name[..] {
            [given, surname] => whole_name(row.cell(given), row.cell(surname)),
            _ => columns
                .name
                .iter()
                .map(|&column| row.cell(column))
                .collect(),
        };
        // A sheet's lines are often numbered further down than they are filled in.
        let unused = seed.is_none()
            && !row
                .filled()
                .any(|(_, cell)| cell.contains(char::is_alphabetic));
        // Under a header of one column, every line is meant as a name.
        let bare = header.row.width() > 1 && row.filled().count() == 1 && !name.is_empty();
        let is_last = body.last().is_some_and(|last| last.number == row.number);
        let stands_out = || {
            entries
                .iter()
                .all(|it: &Entry| !title::is_a_note(it.name.as_str()))
        };
        if bare
            && (title::is_a_heading(&name) || (is_last && title::is_a_note(&name) && stands_out()))
        {
            return Err(FileError::StrayHeading(row.number, name));
        }
        if !(name.is_empty() && unused) {
            entries.push(entry(row, &name, seed)?);
        }
    }
    Ok(entries)
}

fn list(rows: &[Row]) -> Result<Vec<Entry>, FileError> {
    let rows = without_total(rows);
    if let Some(row) = rows.iter().find(|row| row.filled().count() > 1) {
        return Err(FileError::NoHeader(row.number));
    }
    let lines: Vec<_> = rows
        .iter()
        .flat_map(Row::filled)
        .map(|(_, line)| line)
        .collect();
    if let Some(index) = title::find(rows, &lines) {
        return Err(FileError::StrayHeading(
            rows[index].number,
            lines[index].to_owned(),
        ));
    }
    let unmarked: Option<Vec<_>> = lines
        .iter()
        .zip(1..)
        .map(|(line, place)| unmark(line, place))
        .collect();
    let names = unmarked.unwrap_or(lines);
    rows.iter()
        .zip(names)
        .map(|(row, name)| entry(row, name, None))
        .collect()
}

fn entry(row: &Row, text: &str, seed: Option<u32>) -> Result<Entry, FileError> {
    let bad = |cause: String| FileError::BadName(row.number, text.to_owned(), cause);
    if text.is_empty() {
        return Err(FileError::NoName(row.number));
    }
    if Heading::stands_alone(text)
        && text.chars().all(|c| c.is_alphabetic() || c == ' ')
        && seed.is_none()
    {
        return Err(FileError::StrayHeading(row.number, text.to_owned()));
    }
    if ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!"]
        .iter()
        .any(|error| text.contains(error))
    {
        return Err(bad(
            "that is a spreadsheet's error, so mend its formula".to_owned()
        ));
    }
    // An exported CSV guards what a spreadsheet would take for a formula with an apostrophe.
    let unguarded = text
        .strip_prefix('\'')
        .filter(|rest| rest.starts_with(['=', '+', '-', '@']));
    let name = Name::new(unguarded.unwrap_or(text)).map_err(|error| bad(error.to_string()))?;
    Ok(Entry {
        row: row.number,
        name,
        seed,
    })
}

/// Joins two halves, unless one already is the whole: "Name" may stand beside "Surname" either way.
fn whole_name(given: &str, surname: &str) -> String {
    if given.ends_with(&format!(" {surname}")) {
        given.to_owned()
    } else if surname.starts_with(&format!("{given} ")) {
        surname.to_owned()
    } else {
        format!("{given} {surname}").trim().to_owned()
    }
}

/// Takes `3`, `#3`, `[3]`, `3.` and `3,0` alike.
fn seed(row: &Row, cell: &str) -> Result<Option<u32>, FileError> {
    let plain = cell
        .nfkc()
        .collect::<String>()
        .to_lowercase()
        .replace(',', ".");
    if [
        "", "-", "–", "—", "0", "n/a", "na", "no", "none", "unseeded",
    ]
    .contains(&plain.as_str())
    {
        return Ok(None);
    }
    match plain
        .trim_matches(['#', '[', ']', '(', ')', ' '])
        .parse::<f64>()
    {
        Ok(number) if (1.0..1e6).contains(&number) && number.fract() == 0.0 => {
            Ok(Some(number as u32))
        }
        _ => Err(FileError::BadSeed(row.number, cell.to_owned())),
    }
}

fn without_total(rows: &[Row]) -> &[Row] {
    match rows {
        [rows @ .., last] if is_total(last) => rows,
        rows => rows,
    }
}

fn is_total(row: &Row) -> bool {
    let totals = [
        "total",
        "totals",
        "grand total",
        "total entrants",
        "total players",
        "sum",
    ];
    let label = row
        .filled()
        .find(|(_, cell)| cell.contains(char::is_alphabetic));
    let label = label
        .and_then(|(_, cell)| cell.split(':').next())
        .unwrap_or_default();
    totals.contains(&label.to_lowercase().as_str())
}

/// A phrase for each row whose key an earlier row has.
fn repeats<'a, K: Hash + Eq + Copy>(
    entries: &'a [Entry],
    key: impl Fn(&'a Entry) -> Option<K>,
    describe: impl Fn(K) -> String,
) -> Vec<String> {
    let mut first_rows = HashMap::new();
    let repeat = |entry: &'a Entry| {
        let key = key(entry)?;
        let first = *first_rows.entry(key).or_insert(entry.row);
        (first != entry.row)
            .then(|| format!("{} is on rows {first} and {}", describe(key), entry.row))
    };
    entries.iter().filter_map(repeat).collect()
}
