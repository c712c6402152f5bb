//! Entering results, and passing winners and losers on.

use std::{collections::BTreeSet, mem};

use super::Draft;
use crate::rules::{
    Correction, Decision, Match, Number, Outcome, Progress, Refusal, Report, Side, Slot, Source,
    Stage, Status,
};

/// What a change of result does to later matches.
#[derive(Default)]
pub(in crate::rules) struct Affected {
    /// Those that lose a result or points.
    pub played: Vec<Number>,
    /// The others that lose a tennis match, which has to be voided first.
    pub recalled: Vec<Number>,
}

impl Draft<'_> {
    pub(in crate::rules) fn report(
        &mut self,
        number: Number,
        report: Report,
        score: String,
        cascade: bool,
    ) -> Result<(), Refusal> {
        let state = &self[number];
        if state.slots.contains(&Slot::Undecided) {
            return Err(Refusal::Waiting(number));
        }
        if state.slots.contains(&Slot::Bye) {
            return Err(Refusal::Bye(number));
        }
        let side_of = |seed| {
            state.side_of(seed).ok_or_else(|| Refusal::NotInMatch {
                seed,
                number,
                between: state.entrants().collect(),
            })
        };
        let (winner, decision) = match report {
            Report::Won(seed) => (Some(side_of(seed)?), Decision::Played),
            Report::Walkover(seed) => (Some(side_of(seed)?), Decision::Walkover),
            Report::BothAbsent => (None, Decision::BothAbsent),
        };
        let outcome = Outcome {
            winner,
            decision,
            score,
            from_live: false,
        };
        self.correct(number, Some(outcome), cascade)
    }

    pub(in crate::rules) fn clear(&mut self, number: Number, cascade: bool) -> Result<(), Refusal> {
        let Some(outcome) = self[number].outcome() else {
            return Ok(());
        };
        if Some(outcome) == self.automatic(self[number].slots).as_ref() {
            return Err(match outcome.decision {
                Decision::Bye => Refusal::Bye(number),
                _ => Refusal::GivenAway(number),
            });
        }
        self.correct(number, None, cascade)
    }

    /// Makes the organiser's word the result: at once, or when no scorer can lose a point by it.
    pub(super) fn correct(
        &mut self,
        number: Number,
        outcome: Option<Outcome>,
        cascade: bool,
    ) -> Result<(), Refusal> {
        if cascade {
            self.enter(number, outcome);
            return Ok(());
        }
        let Affected { played, .. } = self.clone().enter(number, outcome.clone());
        if !played.is_empty() {
            return Err(Refusal::PlayedSince(played));
        }
        self[number].correction = Some(Correction(outcome));
        self.enter_if_due(number);
        Ok(())
    }

    /// Gives a match a result, or none, and resets the later matches whose entrants that changes.
    pub(super) fn enter(&mut self, number: Number, outcome: Option<Outcome>) -> Affected {
        let outcome = outcome.or_else(|| self.automatic(self[number].slots));
        let cleared = outcome.is_none();
        let state = &mut self[number];
        let court = state.court();
        state.progress = outcome.map_or(Progress::NotStarted, |it| Progress::Done(it, court));
        (state.correction, state.conflict) = (None, None);

        let affected = self.feed(self.draw.layout[number].exits().collect());
        if cleared {
            match self[number].status() {
                // It would hand its result straight back.
                Some(Status::Over(_)) => self.discard_live(number),
                Some(Status::Unplayed | Status::Underway) => self.resume(number, court),
                _ => {}
            }
        }
        affected
    }

    /// Fills the slots of the `stale` matches from their sources, and so on through the bracket.
    ///
    /// Going by number reaches a match after both of its feeders, so one whose entrants come out
    /// the same is left alone.
    pub(in crate::rules) fn feed(&mut self, mut stale: BTreeSet<Number>) -> Affected {
        let mut affected = Affected::default();
        while let Some(number) = stale.pop_first() {
            let slots = self.arrivals(number);
            if slots == self[number].slots {
                continue;
            }
            if self[number].is_played() {
                affected.played.push(number);
            } else if self[number].live.is_some() {
                affected.recalled.push(number);
            }
            self.discard_live(number);
            let outcome = self.automatic(slots);
            let fresh = Match {
                slots,
                progress: outcome.map_or(Progress::NotStarted, |it| Progress::Done(it, None)),
                ..Match::default()
            };
            let was_done = mem::replace(&mut self[number], fresh).outcome().is_some();
            if was_done || self[number].outcome().is_some() {
                stale.extend(self.draw.layout[number].exits());
            }
        }
        affected
    }

    /// The result of a match that cannot be played, because of a bye or a withdrawal.
    pub(super) fn automatic(&self, slots: [Slot; 2]) -> Option<Outcome> {
        let withdrawn = |slot: Slot| slot.seed().is_some_and(|seed| self.entrant(seed).withdrawn);
        let present = slots.map(|slot| slot != Slot::Bye && !withdrawn(slot));
        if slots.contains(&Slot::Undecided) || present == [true, true] {
            return None;
        }
        Some(Outcome {
            winner: Side::BOTH.into_iter().find(|&side| present[side as usize]),
            decision: if slots.into_iter().any(withdrawn) {
                Decision::Withdrawal
            } else {
                Decision::Bye
            },
            score: String::new(),
            from_live: false,
        })
    }

    fn arrivals(&self, number: Number) -> [Slot; 2] {
        let fixture = &self.draw.layout[number];
        if let (Stage::SecondFinal, Source::LoserOf(first)) = (fixture.stage, fixture.sources[0]) {
            let first = &self[first];
            let challenger_won = first.outcome().and_then(|it| it.winner) == Some(Side::Two);
            let needed = challenger_won && !first.slots.contains(&Slot::Bye);
            return if needed {
                first.slots
            } else {
                [Slot::Undecided; 2]
            };
        }
        let from = |feeder: Number, pick: fn(Side) -> Side| match self[feeder].outcome() {
            None => Slot::Undecided,
            Some(outcome) => (outcome.winner).map_or(Slot::Bye, |it| self[feeder].slot(pick(it))),
        };
        fixture.sources.map(|source| match source {
            Source::Entrant(seed) => Slot::Entrant(seed),
            Source::Bye => Slot::Bye,
            Source::WinnerOf(feeder) => from(feeder, |winner| winner),
            Source::LoserOf(feeder) => from(feeder, Side::other),
        })
    }
}
