//! Reads sets that have no format to be held to. They may be tennis, or badminton, or football.

use super::{
    BadPart, Set,
    written::{self, Tiebreak, WrittenSet},
};
use crate::{Race, Sides, Tally};

const MATCH_TIEBREAK: Race = Race::by_two(10);

/// Each set goes to the side with more, except the one in play when the match `ends_early`.
pub(super) fn sets(written: &[WrittenSet], ends_early: bool) -> Result<Vec<Set>, BadPart> {
    let mut sets = Vec::new();
    for (index, next) in written.iter().enumerate() {
        let (before, is_last) = (&written[..index], index == written.len() - 1);
        let may_be_open = is_last && ends_early;
        let (figures, leader) = (next.figures, next.figures.leader());
        if leader.is_none() && !may_be_open && written.len() > 1 {
            return Err(next.refuse("is a level set, which nobody has won"));
        }
        let decides = is_last && written::are_level(before) && before.iter().all(is_tennis_sized);
        sets.push(
            if next.bracketed || (decides && is_long(figures, index, may_be_open)) {
                let open = may_be_open && figures.winner(MATCH_TIEBREAK).is_none();
                Set::match_tiebreak(Some(figures), leader.filter(|_| !open))
            } else if decides && next.is_one_game() && !may_be_open {
                Set::match_tiebreak(tiebreak(next, MATCH_TIEBREAK), leader)
            } else {
                let open = may_be_open && figures.winner(race_for(figures, &sets)).is_none();
                Set {
                    games: figures,
                    tiebreak: tiebreak(next, Race::by_two(7)),
                    winner: leader.filter(|_| !open),
                    match_tiebreak: false,
                }
            },
        );
    }
    Ok(sets)
}

/// Whether there are sets, and all can be sets to six games or a match tiebreak.
pub(super) fn look_like_tennis(sets: &[Set]) -> bool {
    let fits = |set: &Set| {
        let race = set_to_six(set.games);
        set.match_tiebreak || (set.games.is_reachable(race) && set.games.winner(race) == set.winner)
    };
    // Squash's 11-9 could be a set to six too, but not in a match that has no shorter one.
    let is_short = |set: &Set| !set.match_tiebreak && set.games.0.iter().all(|&games| games <= 7);
    sets.iter().all(fits) && sets.iter().any(is_short)
}

/// What a set that stands at `games` is taken to be played to, after the `finished` ones.
pub(super) fn race_for(games: Tally, finished: &[Set]) -> Race {
    let most = |games: Tally| games.0[0].max(games.0[1]);
    let full_sets = finished.iter().filter(|set| !set.match_tiebreak);
    match full_sets.map(|set| most(set.games)).min() {
        Some(target) if !look_like_tennis(finished) => Race::by_two(target),
        None if most(games) > 7 => Race::by_two(most(games).saturating_add(1)),
        _ => set_to_six(games),
    }
}

/// With a tiebreak at six all, unless play has gone past that.
fn set_to_six(games: Tally) -> Race {
    let with_tiebreak = Race {
        target: 6,
        decider: Some(6),
    };
    if games.is_reachable(with_tiebreak) {
        with_tiebreak
    } else {
        Race::by_two(6)
    }
}

fn is_tennis_sized(set: &WrittenSet) -> bool {
    set.figures.0.iter().all(|&games| games <= 7)
}

/// Whether the deciding set's `figures` are a match tiebreak's points. `10-8` could be games too:
/// that is taken for likelier in a fifth set, and for less likely in a third.
fn is_long(figures: Tally, sets_before: usize, may_be_open: bool) -> bool {
    let [one, two] = figures.0;
    let could_be_games = figures.is_reachable(Race::by_two(6));
    let could_be_points = figures.is_reachable(MATCH_TIEBREAK);
    let is_finished = one.max(two) >= MATCH_TIEBREAK.target;
    match (could_be_points, could_be_games) {
        (true, true) => is_finished && sets_before == 2,
        (true, false) => is_finished || may_be_open,
        (false, _) => false,
    }
}

/// Only a set that was won by one game can have had a tiebreak. After any other, figures in
/// brackets are something else, such as the score at half time.
fn tiebreak(set: &WrittenSet, race: Race) -> Option<Tally> {
    let [one, two] = set.figures.0;
    let winner = set.figures.leader().filter(|_| one.abs_diff(two) == 1)?;
    let noted = set.tiebreak?;
    let mut points = Sides([noted.losers_points(); 2]);
    points[winner] = match noted {
        Tiebreak::LosersPoints(points) => race.needed_against(points),
        Tiebreak::BothSides(Sides([one, two])) => one.max(two),
    };
    Some(points)
}
