//! A round robin, in which everyone meets once.

use std::collections::HashSet;

use super::{Field, Rewiring, Rules};
use crate::rules::{
    Draw, EventId, Fixture, Number, Refusal, Seed, Source, Stage, Standing, fixtures::LastRounds,
    standings,
};

pub(super) struct RoundRobin;

impl Rules for RoundRobin {
    fn most_entrants(&self) -> usize {
        64
    }

    fn has_table(&self) -> bool {
        true
    }

    /// The circle method. The best entrant stays put while the rest rotate, which saves the top
    /// two's match for the last round. With an odd number, whoever faces the empty chair rests.
    fn lay_out(&self, Field { event, ranking, .. }: Field) -> Vec<Fixture> {
        let chairs = ranking.len().next_multiple_of(2);
        let mut circle: Vec<usize> = (0..chairs).collect();
        let mut fixtures = Vec::new();
        for round in 0..chairs as u32 - 1 {
            for (&a, &b) in circle.iter().zip(circle.iter().rev()).take(chairs / 2) {
                if a.max(b) < ranking.len() {
                    let sources = [a.min(b), a.max(b)].map(|rank| Source::Entrant(ranking[rank]));
                    fixtures.push(Fixture::new(event, Stage::Main, round, sources));
                }
            }
            circle[1..].rotate_right(1);
        }
        fixtures
    }

    /// The late entrant meets each of the others in the first round in which both are free.
    fn admit(
        &self,
        draw: &Draw,
        event: EventId,
        late: Seed,
        at: Option<Number>,
    ) -> Result<Rewiring, Refusal> {
        if at.is_some() {
            return Err(Refusal::NoLines);
        }
        let mut busy = HashSet::new();
        for &number in draw.matches_in(event) {
            let round = draw.fixture(number).round;
            busy.extend(draw[number].entrants().map(|seed| (round, seed)));
        }
        let mut fixtures = Vec::new();
        for (seed, _) in draw.event(event).listed().filter(|&(seed, _)| seed != late) {
            let mut round = 0;
            while busy.contains(&(round, seed)) || !busy.insert((round, late)) {
                round += 1;
            }
            let sources = [seed, late].map(Source::Entrant);
            fixtures.push(Fixture::new(event, Stage::Main, round, sources));
        }
        fixtures.sort_by_key(|fixture| fixture.round);
        let numbered = draw.unused_numbers().zip(fixtures.into_iter().map(Some));
        Ok(numbered.collect())
    }

    fn without(&self, _: &Fixture, _: Source) -> Option<Fixture> {
        None
    }

    fn round_name(&self, fixture: &Fixture, _: &LastRounds) -> String {
        format!("Round {}", fixture.round + 1)
    }

    fn rounds_after(&self, fixture: &Fixture, last: &LastRounds) -> u32 {
        last.of(fixture.stage).unwrap_or(fixture.round) - fixture.round
    }

    fn standings(&self, draw: &Draw, event: EventId, _: &[Seed]) -> Vec<Standing> {
        let seeds: Vec<_> = draw.event(event).listed().map(|(seed, _)| seed).collect();
        standings::table(draw, event, &seeds, draw.matches_in(event))
    }

    fn champion(&self, draw: &Draw, event: EventId) -> Option<Seed> {
        let standings = (draw.has_finished(event)).then(|| draw.standings(event))?;
        let top = standings.first().filter(|top| top.wins + top.ties > 0)?;
        Some(top.seed)
    }
}
