//! What a draw does when it and its tennis matches disagree.
//!
//! The two are kept in separate stores, and either can be restored alone or be damaged. The
//! coordinator finds the disagreement. The draw then loses no result, takes none that is not its
//! match's own, and shows the organiser a conflict.

use super::{Draft, TennisUpdate};
use crate::rules::{Attempt, Conflict, Draw, Live, Number, Progress, Status};

/// The most attempts that one stray can show the draw to have forgotten.
const MAX_SKIPPED: u32 = 100_000;

/// How a match's own tennis match differs from all that the draw could expect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mismatch {
    Damaged,
    /// It has lost play that the draw knows of.
    Behind,
    /// It shows decisions that the draw does not know of.
    Ahead,
}

/// A tennis match that the draw ordered in a part of its history that a restore has lost.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stray {
    pub attempt: Attempt,
    /// The match that it was made for, which the draw may not have.
    pub number: Number,
    pub played: bool,
}

impl Draw {
    /// The strays that have play, and the match at which the organiser is shown each.
    pub(crate) fn strays(&self) -> impl Iterator<Item = (Attempt, Number)> {
        self.strays
            .iter()
            .map(|(&attempt, &number)| (attempt, number))
    }
}

impl Draft {
    pub(in crate::rules) fn note_stray(
        &mut self,
        Stray {
            attempt,
            number,
            played,
        }: Stray,
    ) {
        if attempt.0 == 0 || attempt.0.saturating_sub(self.attempts) > MAX_SKIPPED {
            return;
        }
        let skipped = (self.attempts + 1..attempt.0).map(Attempt);
        self.discarded.extend(skipped);
        self.attempts = self.attempts.max(attempt.0);

        let has_it = |&it: &Number| {
            self[it]
                .live
                .as_ref()
                .is_some_and(|it| it.attempt == attempt)
        };
        let holder = self.numbers().find(has_it);
        if let Some(holder) = holder {
            self.edit(holder, |state| {
                state.live = None;
                state.conflict = played
                    .then_some(Conflict::TennisAhead)
                    .or(state.conflict.take());
            });
            self.order_live(holder);
        }
        if !played {
            self.discarded.insert(attempt);
            return;
        }
        let open = self.numbers().find(|&it| self[it].outcome().is_none());
        let shown_at = self.listed(number).ok().or(holder).or(open);
        let shown_at = shown_at.unwrap_or(self.last_number());
        self.discarded.remove(&attempt);
        self.strays.insert(attempt, shown_at);
    }

    /// Makes a stray the tennis match of a match that has just been called. The coordinator has
    /// checked that it was made for this match and these entrants.
    pub(super) fn take_up_stray(&mut self, number: Number, attempt: Attempt) {
        if self[number].status() == Some(&Status::Ordered) && self.strays.remove(&attempt).is_some()
        {
            self.discard_live(number);
            let (seen, status) = (0, Status::Ordered);
            self.edit(number, |state| {
                state.live = Some(Live {
                    attempt,
                    seen,
                    status,
                })
            });
        }
    }

    pub(super) fn note_mismatch(&mut self, mismatch: Mismatch, update: TennisUpdate) {
        let number = update.number;
        let conflict = match mismatch {
            Mismatch::Damaged => Conflict::TennisDamaged,
            Mismatch::Behind => {
                self.edit(number, |state| {
                    state.live = Some(update.live);
                    // The result becomes the organiser's, so that it does not follow the older score.
                    if let Progress::Done(outcome, _) = &mut state.progress {
                        outcome.from_live = false;
                    }
                });
                Conflict::TennisBehind
            }
            Mismatch::Ahead => {
                self.follow(update);
                self.enter_if_due(number);
                Conflict::TennisAhead
            }
        };
        self.edit(number, |state| state.conflict = Some(conflict));
    }

    /// Replaces a tennis match that cannot be read. A match in play keeps its court.
    pub(super) fn give_up_if_damaged(&mut self, number: Number) {
        if self[number].conflict == Some(Conflict::TennisDamaged) {
            self.discard_live(number);
            self.order_live(number);
        }
    }

    /// The organiser has settled a match, so the strays that were shown at it can go.
    pub(in crate::rules) fn discard_strays_at(&mut self, number: Number) {
        let draw = &mut self.draw;
        let settled = draw
            .strays
            .extract_if(.., |_, shown_at| *shown_at == number);
        draw.discarded.extend(settled.map(|(attempt, _)| attempt));
    }
}
