//! Groups a score's tokens into sets, without judging whether they could have been played.

use std::ops::Range;

use super::{
    BadPart, EarlyEnd,
    tokens::{self, Spanned, Token},
};
use crate::{Format, Race, Sides, Tally};

/// More than any game plays, and few enough to keep every sum small.
const MOST_SETS: usize = 32;

pub(super) struct WrittenScore<'a> {
    pub sets: Vec<WrittenSet<'a>>,
    /// With the word that said so.
    pub early_end: Option<(EarlyEnd, &'a str)>,
}

pub(super) struct WrittenSet<'a> {
    pub text: &'a str,
    /// Games, or the points of a match tiebreak.
    pub figures: Tally,
    pub tiebreak: Option<Tiebreak>,
    /// Whether the figures themselves stand in brackets, as a match tiebreak's do.
    pub bracketed: bool,
}

/// What is written of the tiebreak that ended a set.
#[derive(Clone, Copy)]
pub(super) enum Tiebreak {
    LosersPoints(u16),
    BothSides(Tally),
}

/// A set before it is known what belongs with what.
#[derive(Clone)]
struct Group {
    kind: Kind,
    tiebreak: Option<Tiebreak>,
    span: Range<usize>,
}

#[derive(Clone, Copy)]
enum Kind {
    Pair(Tally),
    /// A figure with no joiner: a whole set such as `64`, or half of one such as `6 4`.
    Lone {
        value: u16,
        digits: usize,
    },
    Bracket {
        figures: Tally,
        square: bool,
    },
}

pub(super) fn read<'a>(
    text: &'a str,
    format: Option<&Format>,
) -> Result<WrittenScore<'a>, BadPart> {
    let mut tokens = tokens::read(text)?;
    let mut early_end = None;
    if let Some((Token::Ending(reason), span)) = tokens.last().cloned() {
        early_end = Some((reason, &text[span]));
        tokens.pop();
    }
    let groups = groups(&tokens).map_err(|at| tokens::not_a_set(text, at))?;
    if let Some(extra) = groups.get(2 * MOST_SETS) {
        let part = &text[extra.span.clone()];
        return Err(BadPart::new(part, "is more sets than any match has"));
    }
    let is_tennis = format.is_some_and(|it| !it.set(0).is_match_tiebreak());
    let groups = match split_lone_figures(&groups, is_tennis, early_end.is_some()) {
        Some(groups) => groups,
        None => pair_lone_figures(groups),
    };
    let sets = sets(text, &groups, format)?;
    Ok(WrittenScore { sets, early_end })
}

/// Fails with the position of a note that belongs to no figure.
fn groups(mut tokens: &[Spanned]) -> Result<Vec<Group>, usize> {
    use Token::{Bracket, Figure, Joiner, Note};

    let mut groups = Vec::new();
    while let Some((_, first)) = tokens.first() {
        let ahead: Vec<Token> = tokens.iter().take(5).map(|(token, _)| *token).collect();
        let pair = |one, two| Kind::Pair(Sides([one, two]));
        let losers = |points| Some(Tiebreak::LosersPoints(points));
        #[rustfmt::skip]
        let (kind, tiebreak, taken) = match ahead[..] {
            [Figure { value: one, .. }, Note(a), Joiner, Figure { value: two, .. }, Note(b)] =>
                (pair(one, two), Some(Tiebreak::BothSides(Sides([a, b]))), 5),
            [Figure { value: one, .. }, Note(points), Joiner, Figure { value: two, .. }, ..]
            | [Figure { value: one, .. }, Joiner, Figure { value: two, .. }, Note(points), ..] =>
                (pair(one, two), losers(points), 4),
            [Figure { value: one, .. }, Joiner, Figure { value: two, .. }, ..] =>
                (pair(one, two), None, 3),
            [Figure { value, digits }, Note(points), ..] =>
                (Kind::Lone { value, digits }, losers(points), 2),
            [Figure { value, digits }, ..] => (Kind::Lone { value, digits }, None, 1),
            [Bracket { figures, square }, ..] => (Kind::Bracket { figures, square }, None, 1),
            // It stands between two sets, as in `6-4 / 7-6`.
            [Joiner, ..] => {
                tokens = &tokens[1..];
                continue;
            }
            _ => return Err(first.start),
        };
        let span = first.start..tokens[taken - 1].1.end;
        groups.push(Group {
            kind,
            tiebreak,
            span,
        });
        tokens = &tokens[taken..];
    }
    Ok(groups)
}

/// Reads `64 36 108` as three sets. Unless the game `is_tennis`, each has to look like a tennis
/// set, since `21 15` is more likely one game of badminton than two sets.
fn split_lone_figures(groups: &[Group], is_tennis: bool, ends_early: bool) -> Option<Vec<Group>> {
    let split = |(index, group): (usize, &Group)| {
        let Kind::Lone { value, digits } = group.kind else {
            return Some(group.clone());
        };
        let at = |unit| Sides([value / unit, value % unit]);
        let is_long_tiebreak = |it: &Tally| {
            let race = Race::by_two(10);
            index > 0 && it.is_reachable(race) && it.winner(race).is_some()
        };
        let figures = match digits {
            2 => at(10),
            3 => [at(10), at(100)].into_iter().find(is_long_tiebreak)?,
            4 => Some(at(100)).filter(is_long_tiebreak)?,
            _ => return None,
        };
        let in_play = ends_early && index == groups.len() - 1;
        let fits = is_tennis || digits > 2 || in_play || looks_finished(figures);
        fits.then(|| Group {
            kind: Kind::Pair(figures),
            ..group.clone()
        })
    };
    groups.iter().enumerate().map(split).collect()
}

/// Whether a set to six games, or a short one to four, can end so.
fn looks_finished(games: Tally) -> bool {
    let races = [(6, None), (6, Some(6)), (4, Some(4)), (4, Some(3))];
    races.into_iter().any(|(target, decider)| {
        let race = Race { target, decider };
        games.is_reachable(race) && games.winner(race).is_some()
    })
}

/// Reads `6 4 7 6` as two sets.
fn pair_lone_figures(groups: Vec<Group>) -> Vec<Group> {
    let mut paired: Vec<Group> = Vec::new();
    for group in groups {
        if let Some(last) = paired.last_mut()
            && let (Kind::Lone { value: one, .. }, Kind::Lone { value: two, .. }) =
                (last.kind, group.kind)
        {
            last.kind = Kind::Pair(Sides([one, two]));
            last.tiebreak = group.tiebreak.or(last.tiebreak);
            last.span.end = group.span.end;
        } else {
            paired.push(group);
        }
    }
    paired
}

/// Decides whether each pair in brackets is the tiebreak of the set before it, or a set itself.
fn sets<'a>(
    text: &'a str,
    groups: &[Group],
    format: Option<&Format>,
) -> Result<Vec<WrittenSet<'a>>, BadPart> {
    let is_match_tiebreak = |index| format.map(|it| it.set(index).is_match_tiebreak());
    let mut sets: Vec<WrittenSet> = Vec::new();
    for (index, group) in groups.iter().enumerate() {
        let (figures, square) = match group.kind {
            Kind::Pair(figures) => (figures, None),
            Kind::Bracket { figures, square } => (figures, Some(square)),
            Kind::Lone { .. } => return Err(tokens::not_a_set(text, group.span.start)),
        };
        let (count, level) = (sets.len(), are_level(&sets));
        if let Some(square) = square
            && let Some(set) = sets.last_mut()
            && !set.bracketed
            && set.tiebreak.is_none()
        {
            let before = &groups[index - 1].span;
            let [one, two] = set.figures.0;
            let may_decide =
                index == groups.len() - 1 && level && is_match_tiebreak(count) != Some(false);
            let belongs_to_set = if is_match_tiebreak(count - 1) == Some(true) {
                one.max(two) == 1
            } else if may_decide {
                let is_short = figures.0.iter().all(|&points| points < 10);
                !square && one.abs_diff(two) == 1 && (before.end == group.span.start || is_short)
            } else {
                !square || one.abs_diff(two) <= 1
            };
            if belongs_to_set {
                set.tiebreak = Some(Tiebreak::BothSides(figures));
                set.text = &text[before.start..group.span.end];
                continue;
            }
        }
        sets.push(WrittenSet {
            text: &text[group.span.clone()],
            figures,
            tiebreak: group.tiebreak,
            bracketed: square.is_some(),
        });
    }
    Ok(sets)
}

/// Whether there are some sets, and each side leads in as many.
pub(super) fn are_level(sets: &[WrittenSet]) -> bool {
    let leaders = sets.iter().filter_map(|set| set.figures.leader());
    let won = leaders.fold(Tally::LOVE, Tally::plus_one);
    won != Tally::LOVE && won.leader().is_none()
}

impl WrittenSet<'_> {
    pub(super) fn refuse(&self, why: &'static str) -> BadPart {
        BadPart::new(self.text, why)
    }

    /// Whether it is `1-0` or `0-1`, as a match tiebreak is written when it counts as a game.
    pub(super) fn is_one_game(&self) -> bool {
        !self.bracketed && matches!(self.figures.0, [1, 0] | [0, 1])
    }
}

impl Tiebreak {
    pub(super) fn losers_points(self) -> u16 {
        match self {
            Self::LosersPoints(points) => points,
            Self::BothSides(Sides([one, two])) => one.min(two),
        }
    }
}
