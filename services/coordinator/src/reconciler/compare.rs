//! Whether a tennis match can be the one that a draw ordered, as the draw last knew it.
//!
//! The two services have a store each, and an operator may restore one alone. A restored draw hands
//! out attempt numbers, and so match ids, that it has used before, and a restored tennis store takes
//! matches back in time. Neither may ever pass for a result, so both are found here.

use umpire_proto::draw::internal::v1::{Mismatch, Order, Phase};

use super::state::{MatchState, is_played};

/// What the tennis service has under a match's id.
#[derive(Clone, Debug)]
pub(super) enum Found {
    Missing,
    Damaged,
    Match(Box<MatchState>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    /// It is the order's own, or has yet to be created.
    Agrees,
    /// Nobody can score it, and the draw loses nothing by letting it go.
    Void,
    /// It cannot be read, and the draw has no more need of it, or has been told.
    Ignore,
    /// It was made for another match, or for other entrants.
    Stray,
    /// It is the order's own, but the organiser has to look at it.
    Differs(Mismatch),
}

/// `found` must have been read after the plan of this `draw_version`, or it may only seem behind.
pub(super) fn compare(order: &Order, draw_version: u32, found: &Found) -> Verdict {
    let known = order.known.as_ref().map(|known| known.phase());
    match (found, known) {
        (Found::Missing, None) => Verdict::Agrees,
        (Found::Missing, Some(phase)) if is_played(phase) && !order.overruled => {
            Verdict::Differs(Mismatch::Behind)
        }
        (Found::Missing, Some(_)) => Verdict::Void,

        (Found::Damaged, None) => Verdict::Stray,
        (Found::Damaged, Some(Phase::Unplayed)) if order.void_if_unplayed => Verdict::Void,
        (Found::Damaged, Some(Phase::Over | Phase::Void)) => Verdict::Ignore,
        (Found::Damaged, _) if order.overruled || order.damaged => Verdict::Ignore,
        (Found::Damaged, _) => Verdict::Differs(Mismatch::Damaged),

        (Found::Match(state), None) if !was_made_for(order, state) => Verdict::Stray,
        (Found::Match(state), _) if is_bound_elsewhere(order, state) => Verdict::Stray,
        (Found::Match(state), _) if is_behind(order, state) => Verdict::Differs(Mismatch::Behind),
        (Found::Match(state), _) if is_ahead(order, draw_version, state) => {
            Verdict::Differs(Mismatch::Ahead)
        }
        (Found::Match(_), _) => Verdict::Agrees,
    }
}

/// Whether a tennis match that the draw has not heard of yet can be taken for this order's.
///
/// The names must agree as well as the numbers, since a new list of entrants gives the same numbers
/// to other people. A match from the first release has no numbers, so its round stands in for them.
pub(super) fn was_made_for(order: &Order, state: &MatchState) -> bool {
    let is_same_match = match state.draw_match {
        0 => state.labels.names_round(&order.round_name),
        _ => !is_bound_elsewhere(order, state),
    };
    is_same_match && state.labels.players == order.players
}

fn is_bound_elsewhere(order: &Order, state: &MatchState) -> bool {
    state.draw_match != 0
        && (state.draw_match != order.r#match || state.record.entrants != order.entrants)
}

fn is_behind(order: &Order, state: &MatchState) -> bool {
    let Some(known) = order.known.as_ref().filter(|it| it.phase() != Phase::Void) else {
        return false;
    };
    // Its scorer may have played on since the restore, past the version that the draw knows. But
    // only an undo reopens a match that was over, so a change without one gives the restore away.
    let is_rewritten = match known.phase() {
        Phase::Over if state.phase() != Phase::Void => {
            state.state != *known && state.record.undo_version <= order.known_version
        }
        phase => state.phase() != phase && state.version == order.known_version,
    };
    state.version < order.known_version || is_rewritten
}

/// Whether the match shows a decision of the draw's that the draw has yet to make.
fn is_ahead(order: &Order, draw_version: u32, state: &MatchState) -> bool {
    let asked_at = state.record.draw_version;
    let is_void_unasked = state.phase() == Phase::Void
        && !order.void_if_unplayed
        && order.known.as_ref() != Some(&state.state);
    let is_stopped_unasked = state.overruled && !order.overruled;
    // The first release did not note the draw's version when it voided a match.
    (is_void_unasked && asked_at == 0)
        || ((is_void_unasked || is_stopped_unasked) && asked_at > draw_version)
        || state.reissues > order.reissues
}

#[cfg(test)]
mod tests;
