//! What the reconciler has seen of one draw's tennis matches. It may be forgotten at any time.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;
use umpire_proto::{
    draw::internal::v1::{Phase, TennisState},
    tennis::v1::{EndReason, Scoreboard},
};

/// By match id. Shared between a pass and the news that arrives during it.
#[derive(Clone, Default)]
pub(super) struct Scores(Arc<Mutex<HashMap<String, Seen>>>);

/// The part of a scoreboard that matters to its draw.
#[derive(Clone)]
pub(super) struct Seen {
    pub version: u32,
    pub state: TennisState,
    pub labels: Labels,
}

/// What a draw writes on a scoreboard.
#[derive(Clone, PartialEq)]
pub(super) struct Labels {
    pub players: Vec<String>,
    pub title: String,
    pub court: String,
}

impl Scores {
    pub(super) fn get(&self, match_id: &str) -> Option<Seen> {
        self.0.lock().get(match_id).cloned()
    }

    /// Keeps `scoreboard` unless a later one is known, and says whether it is news for the draw.
    pub(super) fn note(&self, scoreboard: &Scoreboard) -> bool {
        let mut scores = self.0.lock();
        let (old, new) = (scores.get(&scoreboard.match_id), Seen::of(scoreboard));
        if old.is_some_and(|old| old.version >= new.version) {
            return false;
        }
        let news = old.is_none_or(|old| old.state != new.state || old.labels != new.labels);
        scores.insert(scoreboard.match_id.clone(), new);
        news
    }
}

impl Seen {
    pub(super) fn of(scoreboard: &Scoreboard) -> Self {
        let state = match scoreboard.winner() {
            _ if scoreboard.voided => in_phase(Phase::Void),
            0 if scoreboard.started => in_phase(Phase::Underway),
            0 => in_phase(Phase::Unplayed),
            winner => TennisState {
                phase: Phase::Over.into(),
                winner,
                walkover: scoreboard.end_reason() == EndReason::Walkover,
                score: scoreboard.score().into(),
            },
        };
        Self {
            version: scoreboard.version,
            state,
            labels: Labels {
                players: scoreboard.players.clone(),
                title: scoreboard.title.clone(),
                court: scoreboard.court.clone(),
            },
        }
    }
}

pub(super) fn in_phase(phase: Phase) -> TennisState {
    TennisState {
        phase: phase.into(),
        ..TennisState::default()
    }
}
