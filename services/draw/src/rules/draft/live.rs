//! Keeping a draw and its tennis matches in step.
//!
//! The draw cannot see a tennis match, only what the coordinator last said of it. So a change that
//! would discard a match which a scorer can reach waits until that match is void, and is dropped, or
//! shown as a conflict, if a point turns up instead.

use std::collections::BTreeSet;

use super::{Draft, Mismatch, feeding::Affected};
use crate::rules::{
    Attempt, Conflict, Decision, Draw, Live, Number, Progress, Proposal, Score, Status, Time,
};

/// Enough to find the trouble by, and few enough for every match to have a conflict in one reply.
const CONFLICTS_NAMED: usize = 8;

/// News of the tennis match that was made for match `number`.
#[derive(Clone, Debug)]
pub(crate) struct TennisUpdate {
    pub number: Number,
    /// The score of a result in it is only text, which the draw has yet to read.
    pub live: Live,
    /// Its score, if a withdrawal stopped it while it was under way.
    pub stopped_at: String,
    pub mismatch: Option<Mismatch>,
    /// How often its scorer's token has been replaced.
    pub reissues: u32,
}

/// What the draw wants of the tennis match that one of its matches has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Instruction {
    Keep,
    VoidIfUnplayed,
}

impl Draw {
    /// Every match that has a tennis match.
    pub(crate) fn instructions(&self) -> impl Iterator<Item = (Number, &Live, Instruction)> {
        let recalled = Draft::new(self, Time::default()).recalled();
        self.numbers().filter_map(move |number| {
            let live = self[number].live.as_ref()?;
            if self[number].is_overruled() || recalled.contains(&number) {
                return Some((number, live, Instruction::VoidIfUnplayed));
            }
            Some((number, live, Instruction::Keep))
        })
    }

    /// Every tennis match that the draw has ever asked for.
    pub(crate) fn attempts(&self) -> impl ExactSizeIterator<Item = Attempt> + use<> {
        (0..self.attempts).map(|before| Attempt(before + 1))
    }

    /// The tennis matches to be voided whatever their score.
    pub(crate) fn discarded(&self) -> impl Iterator<Item = Attempt> {
        self.discarded.iter().copied()
    }
}

impl Draft {
    /// Takes note of a tennis match. News that is old, or of nothing new, changes nothing.
    pub(in crate::rules) fn observe(&mut self, mut update: TennisUpdate) {
        let (number, attempt) = (update.number, update.live.attempt);
        if update.live.status == Status::Void {
            self.discarded.remove(&attempt);
        }
        if self.find_fixture(number).is_none() {
            return;
        }
        if update.mismatch.is_none() {
            self.take_up_stray(number, attempt);
        }
        if self[number]
            .live
            .as_ref()
            .is_none_or(|it| it.attempt != attempt)
        {
            return;
        }
        if let Status::Over(outcome) = &mut update.live.status {
            let format = self.tennis_format(number);
            outcome.score = Score::printed(&outcome.score.text, format, outcome.winner);
        }
        self.edit(number, |state| {
            state.reissues = state.reissues.max(update.reissues)
        });
        match update.mismatch {
            None => self.follow(update),
            Some(mismatch) => self.note_mismatch(mismatch, update),
        }
    }

    /// Takes in news of a match's own tennis match.
    pub(super) fn follow(
        &mut self,
        TennisUpdate {
            number,
            live,
            stopped_at,
            ..
        }: TennisUpdate,
    ) {
        let format = self.tennis_format(number).to_owned();
        self.edit(number, |state| {
            state.conflict.take_if(|it| *it == Conflict::TennisDamaged);
            let Some(known) = state.live.as_mut().filter(|it| it.seen <= live.seen) else {
                return;
            };
            if let Progress::Done(outcome, _) = &mut state.progress
                && outcome.decision == Decision::Withdrawal
                && !stopped_at.is_empty()
            {
                outcome.score = Score::printed(&stopped_at, &format, outcome.winner);
            }
            if known.seen < live.seen && known.status != live.status {
                *known = live;
                if state.due().is_none() {
                    state
                        .conflict
                        .take_if(|it| matches!(it, Conflict::ResultUndone(_)));
                }
            }
        });
    }

    /// Latest first, since taking a later result back can clear the way for an earlier one.
    pub(super) fn enter_due_results(&mut self) {
        for number in self.index.unsettled.clone().into_iter().rev() {
            self.enter_if_due(number);
        }
    }

    pub(super) fn enter_if_due(&mut self, number: Number) {
        let Some(outcome) = self.find_fixture(number).and_then(|_| self[number].due()) else {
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
        if !affected.played.is_empty() {
            let was_correction = self[number].correction.is_some();
            self.edit(number, |state| {
                state.conflict = Some(match state.correction.take() {
                    Some(_) => Conflict::CorrectionRefused(affected.played),
                    None => Conflict::ResultUndone(affected.played),
                });
            });
            // A dropped correction may have stood in front of a change in the live result.
            if was_correction {
                self.enter_if_due(number);
            }
        } else if self.has_to_wait(&affected) {
            self.edit(number, |state| state.conflict = None);
        } else {
            *self = trial;
        }
    }

    /// Whether a scorer could still score in one of the matches that a change would reset.
    pub(super) fn has_to_wait(&self, affected: &Affected) -> bool {
        (affected.recalled.iter()).any(|&it| self[it].status() == Some(&Status::Unplayed))
    }

    /// Lets go of void tennis matches that no change waits on. A match in play gets a new one.
    pub(super) fn replace_void_matches(&mut self) {
        for number in &self.index.unsettled - &self.recalled() {
            if self[number].status() == Some(&Status::Void) {
                self.edit(number, |state| state.live = None);
                self.order_live(number);
            }
        }
    }

    /// Gives a match in play a tennis match, if it is to have one and has none.
    pub(super) fn order_live(&mut self, number: Number) {
        let state = &self[number];
        if !state.is_playing() || state.live.is_some() || self.tennis_format(number).is_empty() {
            return;
        }
        let live = Live {
            attempt: Attempt(self.attempts + 1),
            seen: 0,
            status: Status::Ordered,
        };
        self.edit(number, |state| state.live = Some(live));
        self.edit_timing(number, |timing| timing.percent_left = None);
    }

    pub(super) fn discard_live(&mut self, number: Number) {
        let live = self.edit(number, |state| state.live.take());
        let standing = live.filter(|live| live.status != Status::Void);
        self.discarded.extend(standing.map(|live| live.attempt));
    }

    /// The matches whose tennis matches have to be void before a waiting change can be made.
    fn recalled(&self) -> BTreeSet<Number> {
        let mended = match self.proposal() {
            Proposal::Waiting(event, mend) => self.clone().mend(*event, mend).ok(),
            Proposal::None | Proposal::Refused => None,
        };
        (self.index.unsettled.iter())
            .filter_map(|&number| Some(self.clone().enter(number, self[number].due()?)))
            .chain(mended)
            .filter(|affected| affected.played.is_empty())
            .flat_map(|affected| affected.recalled)
            .collect()
    }
}
