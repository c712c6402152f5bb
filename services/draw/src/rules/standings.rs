//! How each entrant has done.

use std::{cmp::Reverse, iter};

use super::{Decision, Draw, Format, Match, Number, Seed, Stage};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Standing {
    pub seed: Seed,
    /// None while they are still in an elimination.
    pub place: Option<u32>,
    pub wins: u32,
    pub losses: u32,
}

impl Draw {
    /// The standings of `seeds`, best first. In a round robin, where one result can move
    /// anybody, they are everyone's.
    pub(crate) fn standings(&self, seeds: impl Iterator<Item = Seed>) -> Vec<Standing> {
        if self.format == Format::RoundRobin {
            return Table::new(self).standings();
        }
        let mut standings: Vec<_> = seeds.map(|seed| self.standing(seed)).collect();
        standings.sort_by_key(|standing| (standing.place, standing.seed));
        standings.dedup();
        standings
    }

    pub(crate) fn champion(&self) -> Option<Seed> {
        if self.format == Format::RoundRobin {
            let top = self
                .is_finished()
                .then(|| Table::new(self).standings()[0])?;
            return (top.wins > 0).then_some(top.seed);
        }
        let last = Number(self.numbers().len() as u32);
        let third_place = self.layout[last].stage == Stage::ThirdPlace;
        self[Number(last.0 - u32::from(third_place))].winner()
    }

    /// The matches that an entrant is in, in order.
    pub(crate) fn matches_of(&self, seed: Seed) -> Vec<Number> {
        let plays = |&number: &Number| self[number].side_of(seed).is_some();
        if self.format == Format::RoundRobin {
            return self.numbers().filter(plays).collect();
        }
        let next = |&number: &Number| self.layout[number].exits().find(plays);
        iter::successors(Some(self.layout.opener(seed)), next).collect()
    }

    fn standing(&self, seed: Seed) -> Standing {
        let mut standing = Standing::new(seed);
        for number in self.matches_of(seed) {
            let (state, fixture) = (&self[number], &self.layout[number]);
            standing.count(state);
            standing.place = state.outcome().map(|_| match fixture.stage {
                _ if state.winner() != Some(seed) => fixture.place,
                Stage::ThirdPlace => 3,
                _ => 1,
            });
        }
        standing
    }
}

impl Standing {
    fn new(seed: Seed) -> Self {
        Self {
            seed,
            place: None,
            wins: 0,
            losses: 0,
        }
    }

    fn count(&mut self, state: &Match) {
        if state.outcome().is_some() && state.entrants().count() == 2 {
            let won = state.winner() == Some(self.seed);
            self.wins += u32::from(won);
            self.losses += u32::from(!won);
        }
    }
}

/// A round robin's results, by entrant.
struct Table {
    rows: Vec<Row>,
}

struct Row {
    standing: Standing,
    beaten: Vec<Seed>,
    sets: i64,
    games: i64,
}

impl Table {
    fn new(draw: &Draw) -> Self {
        let row = |seed| Row {
            standing: Standing::new(seed),
            beaten: Vec::new(),
            sets: 0,
            games: 0,
        };
        let mut rows: Vec<Row> = draw.seeds().map(row).collect();
        for state in &draw.matches {
            let played = state.outcome().filter(|it| it.decision == Decision::Played);
            let (sets, games) = played.and_then(|it| margin(&it.score)).unwrap_or_default();
            for seed in state.entrants() {
                let row = &mut rows[seed.index()];
                row.standing.count(state);
                let won = state.winner() == Some(seed);
                row.beaten
                    .extend(state.entrants().filter(|&other| won && other != seed));
                let sign = if won { 1 } else { -1 };
                row.sets += sign * sets;
                row.games += sign * games;
            }
        }
        Self { rows }
    }

    fn standings(&self) -> Vec<Standing> {
        let mut rows: Vec<&Row> = self.rows.iter().collect();
        rank(&mut rows);
        let placed = |(row, place): (&Row, u32)| Standing {
            place: Some(place),
            ..row.standing
        };
        rows.into_iter().zip(1..).map(placed).collect()
    }
}

/// Orders `tied`, which comes in seed order, by the first tie-break that tells any of them apart.
/// Those still level start again from the first, among themselves.
fn rank(tied: &mut [&Row]) {
    let group: Vec<Seed> = tied.iter().map(|row| row.standing.seed).collect();
    let wins_in_group =
        |row: &Row| row.beaten.iter().filter(|it| group.contains(it)).count() as i64;
    let tie_breaks: [&dyn Fn(&Row) -> i64; 3] = [&wins_in_group, &|row| row.sets, &|row| row.games];
    let splits = |key: &&dyn Fn(&Row) -> i64| tied.iter().any(|row| key(row) != key(tied[0]));
    if let Some(key) = tie_breaks.into_iter().find(splits) {
        tied.sort_by_cached_key(|row| Reverse(key(row)));
        tied.chunk_by_mut(|a, b| key(a) == key(b)).for_each(rank);
    }
}

/// The winner's lead in sets and in games, if `score` reads like `6-4 6-7(5) [10-8]`, from either
/// side's view. A match tiebreak counts as one game.
fn margin(score: &str) -> Option<(i64, i64)> {
    let (mut sets, mut games) = (0, 0);
    for set in score.split([' ', ',']).filter(|set| !set.is_empty()) {
        let figures = set.trim_matches(['[', ']']).split('(').next()?;
        let (first, second) = figures.split_once(['-', '–', ':'])?;
        let lead = i64::from(first.parse::<u16>().ok()?) - i64::from(second.parse::<u16>().ok()?);
        sets += lead.signum();
        games += if set.starts_with('[') {
            lead.signum()
        } else {
            lead
        };
    }
    Some((sets.abs(), games * sets.signum()))
}
