//! Splits a typed score into figures, the marks between them, and a closing word such as `ret.`

use std::ops::Range;

use super::{BadPart, EarlyEnd};
use crate::{Sides, Tally};

/// Every hyphen, dash, minus, slash and colon that a keyboard or a word processor gives.
const JOINERS: &str = "-‐‑‒–—―−﹘﹣－ー_/\\⁄∕／:∶：";
/// A plus sign and the invisible characters of pasted text say nothing, as a space does not.
const SEPARATORS: &str = ",;.|&+，；、\u{200b}\u{200e}\u{200f}\u{2060}\u{feff}";
const DIGITS: [&str; 2] = ["0123456789", "０１２３４５６７８９"];
const RAISED_DIGITS: [&str; 1] = ["⁰¹²³⁴⁵⁶⁷⁸⁹"];
/// Words that people put between sets, or before a tiebreak.
const FILLERS: [&str; 5] = ["and", "tb", "mtb", "stb", "ctb"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token {
    /// A number, and how many digits it was written with.
    Figure { value: u16, digits: usize },
    /// What stands between the two figures of a set.
    Joiner,
    /// A number in brackets, or raised: a tiebreak's points.
    Note(u16),
    /// Two numbers in brackets: a tiebreak's points, or a match tiebreak.
    Bracket { figures: Tally, square: bool },
    /// The rest of the text.
    Ending(EarlyEnd),
}

/// A token, and the bytes that it was read from.
pub(super) type Spanned = (Token, Range<usize>);

pub(super) fn read(text: &str) -> Result<Vec<Spanned>, BadPart> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start_matches(is_gap);
    while !rest.is_empty() {
        let start = text.len() - rest.len();
        let (token, after) = next(rest).ok_or_else(|| not_a_set(text, start))?;
        tokens.extend(token.map(|token| (token, start..text.len() - after.len())));
        rest = after.trim_start_matches(is_gap);
    }
    Ok(tokens)
}

/// Refuses the whole word in which the byte `at` lies.
pub(super) fn not_a_set(text: &str, at: usize) -> BadPart {
    let ends_word = |it: char| it.is_whitespace() || it == ',';
    let start = text[..at].trim_end_matches(|it| !ends_word(it)).len();
    let word = text[start..].split(ends_word).next().unwrap_or_default();
    BadPart::new(word, BadPart::NOT_A_SET)
}

/// The token that `text` begins with, unless that is a filler, and the text after it.
fn next(text: &str) -> Option<(Option<Token>, &str)> {
    if let Some((value, digits, rest)) = number(text, &DIGITS) {
        return Some((Some(Token::Figure { value, digits }), rest));
    }
    if let Some((value, _, rest)) = number(text, &RAISED_DIGITS) {
        return Some((Some(Token::Note(value)), rest));
    }
    if let Some(rest) = text.strip_prefix(|it| JOINERS.contains(it)) {
        return Some((Some(Token::Joiner), rest));
    }
    if let Some(early_end) = ending(text) {
        return Some((Some(Token::Ending(early_end)), ""));
    }
    if let Some((token, rest)) = bracket(text) {
        return Some((Some(token), rest));
    }
    let rest = text.trim_start_matches(char::is_alphabetic);
    let word = &text[..text.len() - rest.len()];
    let is_filler = FILLERS.iter().any(|it| it.eq_ignore_ascii_case(word));
    is_filler.then_some((None, rest))
}

/// The number that `text` begins with, the count of its digits, and the text after it.
fn number<'a>(text: &'a str, alphabets: &[&str]) -> Option<(u16, usize, &'a str)> {
    let digit = |it| (alphabets.iter()).find_map(|digits| digits.chars().position(|d| d == it));
    let rest = text.trim_start_matches(|it| digit(it).is_some());
    let digits = text[..text.len() - rest.len()].chars().filter_map(digit);
    let value = (digits.clone()).try_fold(0_u16, |value, digit| {
        value.checked_mul(10)?.checked_add(digit as u16)
    })?;
    (rest.len() < text.len()).then(|| (value, digits.count(), rest))
}

fn bracket(text: &str) -> Option<(Token, &str)> {
    let pairs = [('(', ')'), ('[', ']'), ('（', '）'), ('⁽', '⁾')];
    let (open, close) = (pairs.into_iter()).find(|(open, _)| text.starts_with(*open))?;
    let (inside, rest) = text[open.len_utf8()..].split_once(close)?;
    let words = inside.split(|it| is_gap(it) || JOINERS.contains(it));
    let figures = words.filter(|word| !word.is_empty()).map(|word| {
        let (value, _, rest) = number(word, &DIGITS).or_else(|| number(word, &RAISED_DIGITS))?;
        rest.is_empty().then_some(value)
    });
    let token = match figures.collect::<Option<Vec<_>>>()?[..] {
        [points] => Token::Note(points),
        [one, two] => Token::Bracket {
            figures: Sides([one, two]),
            square: open == '[',
        },
        _ => return None,
    };
    Some((token, rest))
}

/// The early end that all of `text` names, whatever its case and punctuation.
fn ending(text: &str) -> Option<EarlyEnd> {
    let letters: String = text.chars().filter(|it| it.is_alphanumeric()).collect();
    match &letters.to_lowercase()[..] {
        "r" | "ret" | "retd" | "rtd" | "retired" | "retirement" => Some(EarlyEnd::Retired),
        "def" | "default" | "defaulted" | "dq" | "disqualified" => Some(EarlyEnd::Defaulted),
        "wo" | "walkover" => Some(EarlyEnd::Walkover),
        _ => None,
    }
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || SEPARATORS.contains(character)
}
