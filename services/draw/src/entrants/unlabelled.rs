//! Makes what it can of a table with no heading that says "name", by what its cells hold.

use std::collections::{HashMap, HashSet};

use super::{
    Meaning, columns::Layout, header::Header, heading::Heading, notes::Notes, sheet::Row, words,
};

/// The table's first row, if it is unlike those below it.
pub(super) fn header(rows: &[Row]) -> Option<Header<'_>> {
    let index = rows
        .iter()
        .take(Header::SEARCHED_ROWS)
        .position(|row| row.lone().is_none())?;
    let header = Header::at(rows, index);
    let has_digit = |cell: &str| cell.contains(|c: char| c.is_ascii_digit() || c == '@');
    let heads_numbers = |(column, cell)| {
        let below = header
            .body
            .iter()
            .map(|row| row.cell(column))
            .filter(|it| !it.is_empty());
        let below: Vec<_> = below.take(10).collect();
        !has_digit(cell) && cell != "-" && below.len() > 1 && below.into_iter().all(has_digit)
    };
    let is_known = |(column, cell): (usize, &str)| {
        let heading = header.headings.iter().find(|(at, _)| *at == column);
        let is_heading =
            heading.is_some_and(|(_, it)| !matches!(it, Heading::Event | Heading::Status));
        let other = "club school country town city age gender notes paid verein";
        (is_heading && !has_digit(cell)) || words::is_in(other, &cell.to_lowercase())
    };
    let is_header = match header.row.chosen {
        Some(taken) => !taken,
        None => {
            header.row.filled().any(is_known)
                || (header.row.filled().any(heads_numbers)
                    && !header.row.filled().any(|(_, cell)| has_digit(cell)))
        }
    };
    is_header.then_some(header)
}

/// Takes the first column that holds names for the names, and one of places after it for the seeds.
pub(super) fn guess(
    layout: &mut Layout<'_>,
    headings: &[(usize, Heading)],
    chosen: &HashMap<usize, Meaning>,
    notes: &mut Notes,
) {
    let is_free = |index: &usize| {
        !chosen.contains_key(index) && !headings.contains(&(*index, Heading::Detail))
    };
    let free: Vec<usize> = layout
        .with(|it| it == Meaning::Ignored)
        .map(|it| it.index)
        .filter(is_free)
        .collect();
    if let ([only], 1) = (&free[..], layout.columns.len()) {
        return layout.set(*only, Meaning::Name);
    }
    let rows = layout.body.len().min(40);
    let holds_names = |index: &usize| {
        let sample = layout.sample(*index);
        let is_name = |cell: &&&str| {
            cell.chars().filter(|c| c.is_alphabetic()).count() * 2 > cell.chars().count()
                && !cell.contains('@')
        };
        let distinct: HashSet<_> = sample.iter().filter(is_name).collect();
        distinct.len() * 2 > rows
    };
    let has_letters = |index: &usize| {
        layout
            .sample(*index)
            .iter()
            .any(|cell| cell.contains(char::is_alphabetic))
    };
    let Some(name) = free
        .iter()
        .copied()
        .find(holds_names)
        .or(free.iter().copied().find(has_letters))
    else {
        return;
    };
    let is_one_word = |index| {
        let sample = layout.sample(index);
        sample.iter().filter(|cell| cell.contains(' ')).count() * 4 <= sample.len()
    };
    let is_headed = |index| {
        layout
            .header
            .is_some_and(|header| !header.cell(index).is_empty())
    };
    let halves = is_one_word(name)
        && !is_headed(name + 1)
        && free.contains(&(name + 1))
        && holds_names(&(name + 1))
        && is_one_word(name + 1);
    let seed = free.iter().copied().find(|&index| {
        let places: Option<HashSet<usize>> = layout
            .sample(index)
            .iter()
            .map(|cell| cell.parse().ok())
            .collect();
        let is_places = places.is_some_and(|it| {
            it.len() == layout.sample(index).len()
                && it
                    .iter()
                    .all(|place| (1..=layout.body.len()).contains(place))
        });
        index > name && !is_headed(index) && is_places && !layout.has(Meaning::is_order)
    });

    let mut read = if halves {
        layout.set(name, Meaning::GivenName);
        layout.set(name + 1, Meaning::Surname);
        format!(
            "columns {} and {} were read as the two halves of a name",
            name + 1,
            name + 2
        )
    } else {
        layout.set(name, Meaning::Name);
        format!("column {} was read as the names", name + 1)
    };
    if let Some(seed) = seed {
        layout.set(seed, Meaning::Seed);
        read += &format!(", and column {} as the seeds", seed + 1);
    }
    notes.note(
        0,
        format_args!("no heading says which column holds the names, so {read}"),
    );
}

/// "1", "2", "3", or "1.", "2.", "4.".
pub(super) fn is_numbering(cells: &[&str]) -> bool {
    let numbers: Option<Vec<u32>> = cells
        .iter()
        .map(|cell| cell.trim_end_matches(['.', ')']).parse().ok())
        .collect();
    numbers.is_some_and(|numbers| numbers.is_sorted())
}
