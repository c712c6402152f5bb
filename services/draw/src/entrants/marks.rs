//! What people write around a name: a list's numbers and bullets, a seed, a remark.

use super::{Meaning, seeds, words};

const BULLETS: [char; 8] = ['-', '*', '•', '–', '·', '▪', '◦', '☐'];

/// How the lines of a list begin.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ListMarks {
    None,
    Bullets,
    Numbers,
}

impl ListMarks {
    /// A mark that few lines have is part of their names, as in "1. FC Köln".
    pub(super) fn of(lines: &[&str]) -> Self {
        let numbers: Vec<_> = lines
            .iter()
            .filter_map(|line| numbered(line))
            .map(|(number, _)| number)
            .collect();
        let steps = numbers
            .array_windows()
            .filter(|[a, b]| a < b && b - a < 4)
            .count();
        let bullets = lines
            .iter()
            .filter(|line| Self::Bullets.strip(line).is_some())
            .count();
        if numbers.len() * 2 > lines.len()
            && steps * 2 >= numbers.len().max(2) - 1
            && numbers[0] < 100
        {
            Self::Numbers
        } else if bullets * 2 > lines.len() {
            Self::Bullets
        } else {
            Self::None
        }
    }

    /// What follows the mark, if `line` has one.
    pub(super) fn strip(self, line: &str) -> Option<&str> {
        match self {
            Self::None => None,
            Self::Bullets => line
                .strip_prefix(BULLETS)
                .filter(|rest| !rest.ends_with(BULLETS))
                .map(str::trim),
            Self::Numbers => numbered(line).map(|(_, rest)| rest),
        }
    }
}

/// "1. Ann", "1.Ann", "(1) Ann", "#1 Ann", "1 - Ann", "1 Ann", or a bare "4.".
fn numbered(line: &str) -> Option<(u32, &str)> {
    let line = line.trim_start_matches(['#', '(']);
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = line[..line.len() - rest.len()].parse().ok()?;
    let name = rest.trim_start_matches([' ', '.', ')', ':', '-', '–']);
    let is_set_apart = name.len() < rest.len()
        && !name.starts_with(|c: char| c.is_ascii_digit() && !rest.contains(' '));
    is_set_apart.then_some((number, name))
}

/// A name and the remark beside it: "Ann [1]", "[1] Ann", "Bo (withdrawn)", "Bo - injured".
pub(super) fn remark(text: &str) -> Option<(&str, &str)> {
    let after = |open, close| text.strip_suffix(close)?.rsplit_once(open);
    let before = |open, close| {
        text.strip_prefix(open)?
            .split_once(close)
            .map(|(remark, name)| (name, remark))
    };
    let dashed = || {
        [" - ", " – ", " — ", ", "]
            .iter()
            .find_map(|dash| text.rsplit_once(dash))
            .filter(|(_, it)| words::is_not_playing(it))
    };
    let shouted = || {
        text.rsplit_once(' ')
            .filter(|(_, it)| words::is_in("withdrawn withdrew cancelled", &it.to_lowercase()))
    };
    let found = (after('(', ')')
        .or(after('[', ']'))
        .or(before('[', ']'))
        .or(before('(', ')')))
    .or_else(dashed)
    .or_else(shouted);
    found
        .map(|(name, remark)| (name.trim(), remark.trim()))
        .filter(|(name, _)| !name.is_empty())
}

/// The name without a seed or an entry code that is written beside it, and that seed.
pub(super) fn seed(text: &str) -> Option<(&str, Option<f64>)> {
    let (name, remark) = remark(text)?;
    let lower = remark.to_lowercase();
    match seeds::read(
        lower.trim_start_matches("seed").trim_end_matches("seed"),
        Meaning::Seed,
    ) {
        // A larger number is a year or a rating.
        seeds::Cell::Number(seed) | seeds::Cell::Shared(seed) if seed <= 64.0 => {
            Some((name, Some(seed)))
        }
        seeds::Cell::EntryCode if remark != "Sr" => Some((name, None)),
        _ => None,
    }
}

/// A chat strikes text through with tildes, and some apps with a stroke on each letter.
pub(super) fn is_struck_out(text: &str) -> bool {
    (text.len() > 2 && text.starts_with('~') && text.ends_with('~')) || text.contains('\u{336}')
}
