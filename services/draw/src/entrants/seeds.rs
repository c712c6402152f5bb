//! Seeds, ranks and ratings: which column to order the entrants by, and what its cells say.

use unicode_normalization::UnicodeNormalization;

use super::{Meaning, columns::Layout, heading::Heading, notes::Notes, words};

const UNSEEDED: &str = "- – — 0 n/a na no none unseeded unranked unrated nr nc ur";
/// How someone got into a draw: a wild card, a qualifier, a lucky loser and so on.
const ENTRY_CODES: &str = "wc q ll alt se pr je da sr itf";

/// What a cell of seeds, ranks or ratings says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cell {
    Blank,
    /// "WC", "Q".
    EntryCode,
    Number(f64),
    /// "3/4", "5-8" and "3=" give their first number.
    Shared(f64),
    Unreadable,
}

/// Takes `3`, `#3`, `[3]`, `3.`, `3rd` and `3,0` alike. A seed must be a whole number.
pub(super) fn read(cell: &str, meaning: Meaning) -> Cell {
    let plain = cell.nfkc().collect::<String>().to_lowercase();
    let plain = plain.trim_matches(['#', '[', ']', '(', ')', ' ']);
    if plain.is_empty() || words::is_in(UNSEEDED, plain) {
        return Cell::Blank;
    }
    if words::is_in(ENTRY_CODES, plain)
        || words::is_in("wildcard qualifier", &plain.replace(' ', ""))
    {
        return Cell::EntryCode;
    }
    let number = |text: &str| {
        let text = ["st", "nd", "rd", "th"]
            .iter()
            .find_map(|it| text.strip_suffix(it))
            .unwrap_or(text)
            .trim();
        let has_thousands = meaning != Meaning::Seed
            && text.rsplit_once(',').is_some_and(|(_, end)| end.len() == 3);
        let number: f64 = text
            .replace(',', if has_thousands { "" } else { "." })
            .parse()
            .ok()?;
        let is_seed = (1.0..1e6).contains(&number) && number.fract() == 0.0;
        (is_seed || (meaning != Meaning::Seed && number.is_finite())).then_some(number)
    };
    let shared = || match plain.split_once(['/', '-', '–']) {
        Some((first, last)) => number(first).filter(|&first| number(last) > Some(first)),
        None => number(plain.trim_matches(['=', 't'])),
    };
    (number(plain).map(Cell::Number))
        .or_else(|| shared().map(Cell::Shared))
        .unwrap_or(Cell::Unreadable)
}

/// Seeds come before ranks, and ranks before ratings. Of several columns of one kind, the first
/// counts, unless they are for different events.
pub(super) fn choose_columns(
    layout: &mut Layout<'_>,
    headings: &[(usize, Heading)],
    notes: &mut Notes,
) {
    for (wanted, meaning) in [
        (Heading::Seed, Meaning::Seed),
        (Heading::Rank, Meaning::Rank),
        (Heading::Rating, Meaning::Rating),
    ] {
        let header = layout.header;
        let label = |index| header.map_or("", |header| header.cell(index));
        let is_usable = |index| {
            let sample = layout.sample(index);
            let numbers = sample
                .iter()
                .filter(|cell| read(cell, meaning) != Cell::Unreadable);
            meaning == Meaning::Seed || numbers.count() * 2 > sample.len()
        };
        let mut found: Vec<usize> = (headings
            .iter()
            .filter(|&&(index, it)| it == wanted && is_usable(index))
            .map(|it| it.0))
        .collect();
        found.sort_by_key(|&index| words::words(label(index)).len() > 1);
        let mut events_served = Vec::new();
        for index in found {
            let events = words::event_words(label(index));
            if events_served.contains(&events) {
                continue;
            }
            events_served.push(events);
            layout.set(index, meaning);
            match meaning {
                Meaning::Rank => notes.note(
                    0,
                    format_args!(
                        "entrants were seeded by {:?}, the lowest number first",
                        label(index)
                    ),
                ),
                Meaning::Rating => notes.note(
                    0,
                    format_args!(
                        "entrants were seeded by {:?}, the highest number first",
                        label(index)
                    ),
                ),
                _ => {}
            }
        }
        if !events_served.is_empty() {
            return;
        }
    }
}
