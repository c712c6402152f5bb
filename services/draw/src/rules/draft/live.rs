//! Keeping a draw and its tennis matches in step.
//!
//! The draw cannot see a tennis match, only what the coordinator last said of it. So a change that
//! would discard a match which a scorer can reach waits until that match is void, and is dropped, or
//! shown as a conflict, if a point turns up instead.

use std::collections::BTreeSet;

use super::Draft;
use crate::rules::{Attempt, Conflict, Draw, Live, Match, Number, Status, TennisUpdate};

/// Enough to find the trouble by, and few enough for every match to have a conflict in one reply.
const CONFLICTS_NAMED: usize = 8;

/// What the draw wants of the tennis match that one of its matches has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Instruction {
    Keep,
    VoidIfUnplayed,
}

impl Draw {
    /// Every match that has a tennis match.
    pub(crate) fn instructions(&self) -> impl Iterator<Item = (Number, &Live, Instruction)> {
        let recalled = Draft::new(self).recalled();
        self.numbers().filter_map(move |number| {
            let instruction = if self[number].is_overruled() || recalled.contains(&number) {
                Instruction::VoidIfUnplayed
            } else {
                Instruction::Keep
            };
            Some((number, self[number].live.as_ref()?, instruction))
        })
    }

    /// Every tennis match that the draw has ever asked for.
    pub(crate) fn attempts(&self) -> impl Iterator<Item = Attempt> + use<> {
        (1..=self.attempts).map(Attempt)
    }

    /// The tennis matches to be voided whatever their score.
    pub(crate) fn discarded(&self) -> impl Iterator<Item = Attempt> {
        self.discarded.iter().copied()
    }
}

impl Draft<'_> {
    /// Takes note of a tennis match. News that is old, or of nothing new, changes nothing.
    pub(in crate::rules) fn observe(&mut self, TennisUpdate { number, live }: TennisUpdate) {
        if live.status == Status::Void && self.draw.discarded.contains(&live.attempt) {
            self.voided.insert(live.attempt);
        }
        if number.index() < self.draw.matches.len()
            && let Some(known) = &self[number].live
            && known.attempt == live.attempt
            && known.seen < live.seen
            && known.status != live.status
        {
            let state = &mut self[number];
            state.live = Some(live);
            if state.due().is_none() {
                state
                    .conflict
                    .take_if(|it| matches!(it, Conflict::ResultUndone(_)));
            }
        }
    }

    /// Latest first, since taking a later result back can clear the way for an earlier one.
    pub(super) fn enter_due_results(&mut self) {
        for number in self.unsettled().into_iter().rev() {
            self.enter_if_due(number);
        }
    }

    pub(super) fn enter_if_due(&mut self, number: Number) {
        let Some(outcome) = self[number].due() else {
            return;
        };
        if self[number].outcome().is_none() {
            // Nothing can depend on a result that was not there.
            self.enter(number, outcome);
            return;
        }
        let mut trial = self.clone();
        let mut affected = trial.enter(number, outcome);
        affected.played.truncate(CONFLICTS_NAMED);
        let can_be_scored = |&later: &Number| self[later].status() == Some(&Status::Unplayed);
        if !affected.played.is_empty() {
            let state = &mut self[number];
            state.conflict = Some(match state.correction.take() {
                Some(_) => Conflict::CorrectionRefused(affected.played),
                None => Conflict::ResultUndone(affected.played),
            });
            // A dropped correction may have stood in front of a change in the live result.
            if matches!(state.conflict, Some(Conflict::CorrectionRefused(_))) {
                self.enter_if_due(number);
            }
        } else if affected.recalled.iter().any(can_be_scored) {
            self[number].conflict = None;
        } else {
            *self = trial;
        }
    }

    /// Lets go of void tennis matches that no change waits on. A match in play gets a new one.
    pub(super) fn replace_void_matches(&mut self) {
        for &number in self.unsettled().difference(&self.recalled()) {
            if self[number].status() == Some(&Status::Void) {
                self[number].live = None;
                if self[number].is_playing() {
                    self.order_live(number);
                }
            }
        }
    }

    pub(super) fn order_live(&mut self, number: Number) {
        self.attempts += 1;
        self[number].live = Some(Live {
            attempt: Attempt(self.attempts),
            seen: 0,
            status: Status::Ordered,
        });
    }

    pub(super) fn discard_live(&mut self, number: Number) {
        let live = self[number].live.take();
        let standing = live.filter(|live| live.status != Status::Void);
        self.discarded.extend(standing.map(|live| live.attempt));
    }

    /// The matches whose tennis matches have to be void before a waiting change can be made.
    fn recalled(&self) -> BTreeSet<Number> {
        if self.is_proposing() {
            return self.draw.numbers().collect();
        }
        (self.unsettled().into_iter())
            .filter_map(|number| Some((number, self[number].due()?)))
            .map(|(number, outcome)| self.clone().enter(number, outcome))
            .filter(|affected| affected.played.is_empty())
            .flat_map(|affected| affected.recalled)
            .collect()
    }

    fn unsettled(&self) -> BTreeSet<Number> {
        self.select(&self.draw.index.unsettled, Match::is_unsettled)
    }
}
