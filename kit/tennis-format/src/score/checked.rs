//! Holds written sets to a tennis format.

use super::{
    BadPart, Set, sets_won,
    written::{Tiebreak, WrittenSet},
};
use crate::{Format, Race, SetFormat, Side, Sides, Tally};

/// The largest figure that can be entered, which keeps every later tally within its type.
const LARGEST_FIGURE: u16 = 999;

/// The sets, if play in `format` can come to them. The last may be unfinished.
pub(super) fn sets(format: &Format, written: &[WrittenSet]) -> Result<Vec<Set>, BadPart> {
    let mut sets: Vec<Set> = Vec::new();
    for next in written {
        if winner(format, &sets).is_some() {
            return Err(next.refuse("comes after the end of the match"));
        }
        if sets.last().is_some_and(|set| set.winner.is_none()) {
            return Err(next.refuse("comes after a set that is not finished"));
        }
        sets.push(set(format.set(sets.len()), next).map_err(|why| next.refuse(why))?);
    }
    Ok(sets)
}

/// The side that has won enough of `sets`.
pub(super) fn winner(format: &Format, sets: &[Set]) -> Option<Side> {
    let won = sets_won(sets);
    won.leader()
        .filter(|&side| won[side] == format.sets_to_win())
}

fn set(rules: SetFormat, written: &WrittenSet) -> Result<Set, &'static str> {
    let games = written.figures;
    let largest = written.tiebreak.map_or(0, Tiebreak::losers_points);
    if games.0.into_iter().fold(largest, u16::max) > LARGEST_FIGURE {
        return Err(BadPart::NOT_A_SET);
    }
    if let Some(race) = rules.tiebreak.filter(|_| rules.is_match_tiebreak()) {
        return match_tiebreak(race, written);
    }
    if written.bracketed {
        return Err("is a match tiebreak, but this format plays a set there");
    }
    if !games.is_reachable(rules.games) {
        return Err("cannot be reached in this format's set");
    }
    let winner = games.winner(rules.games);
    let had_tiebreak = rules.games.decider == games.0.into_iter().min();
    let tiebreak = match (written.tiebreak, rules.tiebreak, winner) {
        (None, ..) => None,
        (Some(noted), Some(race), Some(winner)) if had_tiebreak => {
            Some(finished_tiebreak(race, winner, noted)?)
        }
        (Some(Tiebreak::BothSides(points)), Some(race), None)
            if had_tiebreak && points.is_reachable(race) && points.winner(race).is_none() =>
        {
            Some(points)
        }
        _ => return Err("did not end in a tiebreak"),
    };
    Ok(Set {
        games,
        tiebreak,
        winner,
        match_tiebreak: false,
    })
}

fn match_tiebreak(race: Race, written: &WrittenSet) -> Result<Set, &'static str> {
    let points = match (written.tiebreak, written.figures.leader()) {
        (None, _) => written.figures,
        (Some(noted), Some(winner)) if written.is_one_game() => {
            finished_tiebreak(race, winner, noted)?
        }
        _ => return Err("is not a match tiebreak: write it like [10-8]"),
    };
    if !points.is_reachable(race) {
        return Err("cannot be reached in this format's match tiebreak");
    }
    Ok(Set::match_tiebreak(Some(points), points.winner(race)))
}

/// The one way for `winner` to have won a tiebreak as it was `noted`. Both sides' points may come
/// in either order, since many write the winner's first whoever that was.
fn finished_tiebreak(race: Race, winner: Side, noted: Tiebreak) -> Result<Tally, &'static str> {
    let mut points = Sides([noted.losers_points(); 2]);
    points[winner] = race.needed_against(noted.losers_points());
    match noted {
        _ if !points.is_reachable(race) || points.winner(race) != Some(winner) => {
            Err("has more points than its tiebreak allows")
        }
        Tiebreak::BothSides(both) if !both.0.contains(&points[winner]) => {
            Err("has points at which its tiebreak cannot end")
        }
        _ => Ok(points),
    }
}

impl Set {
    pub(super) fn match_tiebreak(points: Option<Tally>, winner: Option<Side>) -> Self {
        Self {
            games: winner.map_or(Tally::LOVE, |side| Tally::LOVE.plus_one(side)),
            tiebreak: points,
            winner,
            match_tiebreak: true,
        }
    }
}
