//! A Swiss: nobody is out, and each round pairs those who have won about as often.

mod pairing;

use std::{
    cmp::Reverse,
    ops::{Range, RangeInclusive},
};

use self::pairing::Player;
use super::{ByRounds, Field, Rounds, Rules, rounds};
use crate::rules::{
    Decider, Decision, Draw, EventId, Fixture, Refusal, Seed, Side, Source, Stage, Standing,
    TieBreak,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Swiss {
    pub rounds: Rounds,
}

impl Rules for Swiss {
    fn has_table(&self) -> bool {
        true
    }

    fn lay_out(&self, field: Field) -> Result<Vec<Fixture>, Refusal> {
        let (entrants, rounds) = (field.ranking.len(), self.rounds.count);
        let most = entrants.next_multiple_of(2) - 1;
        if self.rounds.is_chosen && rounds as usize > most {
            let problem = format!(
                "{entrants} entrants can play up to {most} rounds without a rematch, not {rounds}"
            );
            return Err(Refusal::Unworkable("rounds", problem));
        }
        rounds::note_ranks(field);
        Ok(Vec::new())
    }

    fn without(&self, fixture: &Fixture, seed: Seed) -> Option<Fixture> {
        Some(fixture.with_bye_for(seed)).filter(|it| it.entrants().next().is_some())
    }

    fn matches_each(&self, draw: &Draw, event: EventId) -> RangeInclusive<u32> {
        let (entrants, rounds) = (draw.event(event).listed().count() as u32, self.rounds.count);
        let byes = rounds * (entrants % 2);
        rounds - byes.div_ceil(entrants)..=rounds - byes / entrants
    }

    fn standings(&self, draw: &Draw, event: EventId, _: &[Seed]) -> Vec<Standing> {
        let records = records(draw, event, u32::MAX);
        let row = |seed: Seed| {
            let record = &records[seed.index()];
            let opponents = record.results.iter().filter_map(|it| it.0);
            Standing {
                buchholz: opponents.map(|it| records[it.index()].halves()).sum(),
                ..record.standing
            }
        };
        let mut rows: Vec<_> = draw.event(event).seeds().into_iter().map(row).collect();
        let halves = |row: &Standing| records[row.seed.index()].halves();
        rows.sort_by_key(|row| Reverse((halves(row), row.buchholz)));
        for on_wins in rows.chunk_by_mut(|a, b| halves(a) == halves(b)) {
            let count = on_wins.len();
            for level in on_wins.chunk_by_mut(|a, b| a.buchholz == b.buchholz) {
                match level {
                    [alone] => alone.decided_by = (count > 1).then_some(Decider::Buchholz),
                    _ => order_by_meetings(level, &records),
                }
            }
        }
        Standing::placed(rows)
    }
}

impl ByRounds for Swiss {
    fn follows_results(&self) -> bool {
        true
    }

    fn closes_ranks(&self) -> bool {
        false
    }

    /// Enough to leave one entrant unbeaten.
    fn usual_rounds(&self, draw: &Draw, event: EventId, _: u32) -> u32 {
        let entrants = draw.event(event).still_in().len();
        entrants.next_power_of_two().ilog2().max(1)
    }

    fn round_size(&self, _: &Draw, _: EventId, seeds: &[Seed]) -> (usize, usize) {
        (seeds.len() / 2, seeds.len() % 2)
    }

    fn make(&self, draw: &Draw, event: EventId, rounds: Range<u32>) -> Vec<Fixture> {
        let (round, records) = (rounds.start, records(draw, event, rounds.start));
        let mut seeds = draw.event(event).there_for(round);
        if seeds.len() < 2 {
            return Vec::new();
        }
        seeds.sort_by_key(|seed| Reverse(records[seed.index()].halves()));
        let mut index_of = vec![None; records.len()];
        for (index, seed) in seeds.iter().enumerate() {
            index_of[seed.index()] = Some(index);
        }
        let player = |seed: &Seed| {
            let record = &records[seed.index()];
            let opponents = record.results.iter().filter_map(|it| it.0);
            Player {
                halves: record.halves(),
                met: opponents.filter_map(|it| index_of[it.index()]).collect(),
                had_bye: record.results.iter().any(|it| it.0.is_none()),
            }
        };
        let source = |index| {
            seeds
                .get(index)
                .copied()
                .map_or(Source::Bye, Source::Entrant)
        };
        let pairs = pairing::pair(seeds.iter().map(player).collect());
        (pairs.into_iter())
            .map(|pair| Fixture::new(event, Stage::Main, round, pair.map(source)))
            .collect()
    }
}

struct Record {
    standing: Standing,
    /// Each opponent, or none for a bye, and the half wins that they took from that match.
    results: Vec<(Option<Seed>, u32)>,
}

impl Record {
    fn halves(&self) -> u32 {
        2 * self.standing.wins + self.standing.ties
    }
}

/// By seed, how each entrant did in the rounds before `end`.
fn records(draw: &Draw, event: EventId, end: u32) -> Vec<Record> {
    let record = |index| Record {
        standing: Standing::at(index),
        results: Vec::new(),
    };
    let mut records: Vec<_> = (0..draw.event(event).entrants.len()).map(record).collect();
    let numbers = draw.matches_in(event).iter().copied();
    for state in (numbers.filter(|&it| draw.fixture(it).round < end)).map(|it| &draw[it]) {
        let Some(outcome) = state.outcome() else {
            continue;
        };
        let totals = outcome.score.sets().map(|it| it.totals());
        for side in Side::BOTH {
            let Some(seed) = state.slot(side).seed() else {
                continue;
            };
            let record = &mut records[seed.index()];
            let before = record.halves();
            record.standing.count(state);
            record.standing.add_totals(side, totals.unwrap_or_default());
            record.standing.wins += u32::from(outcome.decision == Decision::Bye);
            let result = (state.slot(side.other()).seed(), record.halves() - before);
            record.results.push(result);
        }
    }
    records
}

/// Orders rows by their results against each other, and where those say nothing, by seed.
fn order_by_meetings(level: &mut [Standing], records: &[Record]) {
    let seeds: Vec<_> = level.iter().map(|row| row.seed).collect();
    let taken = |row: &Standing| -> u32 {
        let is_level = |it: Seed| seeds.binary_search(&it).is_ok();
        let results = records[row.seed.index()].results.iter();
        (results
            .filter(|it| it.0.is_some_and(is_level))
            .map(|it| it.1))
        .sum()
    };
    level.sort_by_cached_key(|row| Reverse(taken(row)));
    for still_level in level.chunk_by_mut(|a, b| taken(a) == taken(b)) {
        match still_level {
            [alone] => alone.decided_by = Some(Decider::TieBreak(TieBreak::HeadToHead)),
            all if all.len() == seeds.len() => {
                (all.iter_mut()).for_each(|row| row.decided_by = Some(Decider::Seed));
            }
            some => order_by_meetings(some, records),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn those_still_level_on_their_meetings_are_compared_again_among_themselves() {
        // Seed 2 beat seed 1, who beat seed 3.
        let met: [&[(u32, u32)]; 3] = [&[(2, 0), (3, 2)], &[(1, 2)], &[(1, 0)]];
        let records = [0, 1, 2].map(|index| Record {
            standing: Standing::at(index),
            results: Vec::from_iter(met[index].iter().map(|it| (Some(Seed(it.0)), it.1))),
        });
        let mut rows = [0, 1, 2].map(Standing::at);
        order_by_meetings(&mut rows, &records);
        assert_eq!(rows.map(|it| it.seed.0), [2, 1, 3]);
    }
}
