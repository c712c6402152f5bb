//! Single and double elimination.

pub(super) mod bracket;
pub(super) mod lines;
mod places;

use std::ops::RangeInclusive;

use super::{Field, Rewiring, Rules};
use crate::rules::{
    Draw, EventId, Fixture, Number, Refusal, Seed, Side, Slot, Source, Stage, Standing,
    fixtures::LastRounds,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Elimination {
    Single,
    WithThirdPlace,
    Double,
}

impl Elimination {
    pub(super) fn single(third_place: bool) -> Self {
        match third_place {
            true => Self::WithThirdPlace,
            false => Self::Single,
        }
    }
}

impl Rules for Elimination {
    fn has_table(&self) -> bool {
        false
    }

    fn lay_out(&self, field: Field) -> Result<Vec<Fixture>, Refusal> {
        let bracket = bracket::Bracket::after(field.event, Vec::new());
        Ok(bracket.main_draw(*self, lines::drawn(field)))
    }

    fn next_fixtures(&self, draw: &Draw, event: EventId) -> Vec<Fixture> {
        let last = draw.matches_in(event).last().copied();
        let first_final = last.filter(|&last| draw.fixture(last).stage == Stage::Final);
        let second = first_final
            .filter(|&it| challenger_won(draw, it))
            .map(|it| {
                let sources = [Source::LoserOf(it), Source::WinnerOf(it)];
                Fixture::new(
                    event,
                    Stage::SecondFinal,
                    draw.fixture(it).round + 1,
                    sources,
                )
            });
        second.into_iter().collect()
    }

    fn is_needed(&self, draw: &Draw, fixture: &Fixture) -> bool {
        match (fixture.stage, fixture.sources[0]) {
            (Stage::SecondFinal, Source::LoserOf(first)) => challenger_won(draw, first),
            _ => true,
        }
    }

    /// Unless told where, it takes the bye of the lowest-ranked entrant whose next match has not
    /// been played, and if it can, of one whose next match has not been called.
    fn admit(
        &self,
        draw: &Draw,
        event: EventId,
        late: Seed,
        at: Option<Number>,
    ) -> Result<Rewiring, Refusal> {
        let has_bye = |number: &Number| draw.fixture(*number).sources.contains(&Source::Bye);
        let byes = draw.matches_in(event).iter().copied().filter(has_bye);
        let cost = |&number: &Number| {
            let rank = |seed: Seed| {
                let seeding = draw.event(event)[seed].seeding;
                (seeding == 0, seeding, seed)
            };
            let holder = draw[number].entrants().map(rank).next();
            (disturbance(draw, number), holder.map(std::cmp::Reverse))
        };
        let number = match at {
            Some(at) => byes
                .into_iter()
                .find(|&it| it == at)
                .ok_or(Refusal::NoByeIn(at))?,
            None => byes.min_by_key(cost).ok_or(Refusal::NoBye)?,
        };
        let mut fixture = draw.fixture(number).clone();
        let side = usize::from(fixture.sources[0] != Source::Bye);
        fixture.sources[side] = Source::Entrant(late);
        Ok(vec![(number, Some(fixture))])
    }

    fn without(&self, fixture: &Fixture, seed: Seed) -> Option<Fixture> {
        Some(fixture.with_bye_for(seed))
    }

    fn round_name(&self, &Fixture { stage, round, .. }: &Fixture, last: &LastRounds) -> String {
        let rounds_left = last.of(stage).unwrap_or(round) - round;
        match (stage, rounds_left) {
            (Stage::Main, 0) if *self == Self::Double => "Winners' final".into(),
            (Stage::Main, _) if *self == Self::Double => format!("Winners' round {}", round + 1),
            (Stage::Main, 0) | (Stage::Final, _) => "Final".into(),
            (Stage::Main, 1) => "Semi-final".into(),
            (Stage::Main, 2) => "Quarter-final".into(),
            (Stage::Main | Stage::Group, _) => format!("Round {}", round + 1),
            (Stage::Consolation, 0) => "Consolation final".into(),
            (Stage::Consolation, 1) => "Consolation semi-final".into(),
            (Stage::Consolation, _) => {
                let before = last.of(Stage::Main).unwrap_or(0);
                format!("Consolation round {}", round.saturating_sub(before))
            }
            (Stage::Losers, 0) => "Losers' final".into(),
            (Stage::Losers, _) => {
                let before = last.of(Stage::Main).unwrap_or(0);
                format!("Losers' round {}", round.saturating_sub(before))
            }
            (Stage::SecondFinal, _) => "Second final".into(),
            (Stage::ThirdPlace, _) => "Third place".into(),
        }
    }

    fn matches_each(&self, draw: &Draw, event: EventId) -> RangeInclusive<u32> {
        let links = draw.matches_in(event).iter().map(|&it| &draw.links[it]);
        let longest = links.map(|it| it.chain + u32::from(it.is_contest)).max();
        // A second life is one more match for the first to go out, and a second final for the last.
        let more = u32::from(*self == Self::Double);
        1 + more..=longest.unwrap_or(0) + more
    }

    fn standings(&self, draw: &Draw, event: EventId, seeds: &[Seed]) -> Vec<Standing> {
        places::standings(draw, event, seeds)
    }

    fn champion(&self, draw: &Draw, event: EventId) -> Option<Seed> {
        let mut numbers = draw.matches_in(event).iter().copied();
        let decides = |stage| matches!(stage, Stage::Main | Stage::Final | Stage::SecondFinal);
        draw[numbers.rfind(|&it| decides(draw.fixture(it).stage))?].winner()
    }
}

/// Whether a new entrant in a match would undo a later one that has been played, or else called.
fn disturbance(draw: &Draw, number: Number) -> (bool, bool) {
    let state = &draw[number];
    if !state.slots.contains(&Slot::Bye) {
        return (state.is_played(), state.is_playing());
    }
    let onward = draw.links[number].exits().map(|it| disturbance(draw, it));
    onward.max().unwrap_or_default()
}

/// Whether the unbeaten finalist lost the final of a double elimination, which is their first loss.
fn challenger_won(draw: &Draw, first_final: Number) -> bool {
    let state = &draw[first_final];
    state.outcome().and_then(|it| it.winner) == Some(Side::Two) && !state.slots.contains(&Slot::Bye)
}
