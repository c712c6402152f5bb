//! Tells a title from a name.

use super::{header::Heading, row::Row};

const EVENT_WORDS: &str = "championship championships champs club competition cup doubles draw \
    entrants entries entry event juniors ladder ladies league list men mens mixed night open padel \
    participants players reserves roster signup signups singles social tennis tournament trophy \
    women womens monday tuesday wednesday thursday friday saturday sunday \
    turnier meisterschaft tournoi torneo toernooi";

/// The index of a line that could as well be a title or a section's heading. Each row has one line.
pub(super) fn find(rows: &[Row], lines: &[&str]) -> Option<usize> {
    let (first, rest) = lines.split_first().filter(|(_, rest)| !rest.is_empty())?;
    let words = |line: &str| {
        line.split(' ')
            .filter(|word| word.contains(char::is_alphabetic))
            .count()
    };
    let after_gap = |index: usize| rows[index].number > rows[index - 1].number + 1;
    let set_apart = after_gap(1) && rest.len() > 1 && !after_gap(2);
    // In a list of clubs, every name may sound like an event.
    let events = lines.iter().filter(|line| sounds_like_an_event(line));
    let events_are_rare = events.count() <= lines.len().div_ceil(3);

    let first_is_a_title = (sounds_like_an_event(first) && (events_are_rare || set_apart))
        || (set_apart && words(first) > 2 && rest.iter().all(|line| words(line) < words(first)))
        || (unmark(first, 1).is_none()
            && rest
                .iter()
                .zip(1..)
                .all(|(line, place)| unmark(line, place).is_some()));
    first_is_a_title
        .then_some(0)
        .or_else(|| lines.iter().position(|line| is_a_heading(line)))
}

/// Whether it stands above a part of a list, as "Reserves" does.
pub(super) fn is_a_heading(line: &str) -> bool {
    line.ends_with(':')
        || line.starts_with("# ")
        || !line.contains(|c| !"-=_*".contains(c))
        || line
            .split(' ')
            .all(|word| is_event_word(word) || Heading::stands_alone(word))
}

/// Whether the last line of a table reads like "12 entries" or "Updated 3 May by Sue".
pub(super) fn is_a_note(line: &str) -> bool {
    line.contains(|c: char| c.is_ascii_digit())
        && (sounds_like_an_event(line) || line.split(' ').count() > 3)
}

/// The name after a bullet, or after the number that this place in a list would have.
pub(super) fn unmark(line: &str, place: usize) -> Option<&str> {
    let (mark, name) = line.split_once(' ')?;
    let numbered = mark.strip_suffix(['.', ')']) == Some(&place.to_string());
    (numbered || ["-", "*", "•"].contains(&mark)).then_some(name)
}

fn sounds_like_an_event(line: &str) -> bool {
    let is_year = |word: &str| {
        word.parse()
            .is_ok_and(|year: u32| (2000..2100).contains(&year))
    };
    line.split(|c: char| !c.is_alphanumeric())
        .any(|word| is_event_word(word) || is_year(word))
}

fn is_event_word(word: &str) -> bool {
    EVENT_WORDS
        .split(' ')
        .any(|known| known.eq_ignore_ascii_case(word))
}
