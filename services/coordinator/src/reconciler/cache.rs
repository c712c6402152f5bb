//! What the reconciler has seen of one draw's tennis matches. It may be forgotten at any time.

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, SystemTime},
};

use parking_lot::Mutex;
use umpire_proto::{
    draw::internal::v1::{Phase, TennisState},
    tennis::v1::{EndReason, Scoreboard},
};

/// By match id. Shared between a pass and the news that arrives during it.
#[derive(Clone, Default)]
pub(super) struct MatchCache(Arc<Mutex<HashMap<String, MatchState>>>);

/// The part of a scoreboard that matters to its draw.
#[derive(Clone)]
pub(super) struct MatchState {
    pub version: u32,
    pub state: TennisState,
    pub labels: Labels,
    pub overruled: bool,
    pub reissues: u32,
    latest_point: Option<SystemTime>,
}

/// What a draw writes on a scoreboard.
#[derive(Clone, PartialEq)]
pub(super) struct Labels {
    pub players: Vec<String>,
    pub title: String,
    pub court: String,
}

impl MatchCache {
    pub(super) fn get(&self, match_id: &str) -> Option<MatchState> {
        self.0.lock().get(match_id).cloned()
    }

    /// Keeps `scoreboard` unless a later one is known, and says whether it is news for the draw.
    pub(super) fn note(&self, scoreboard: &Scoreboard) -> bool {
        let mut cache = self.0.lock();
        let (old, new) = (cache.get(&scoreboard.match_id), MatchState::of(scoreboard));
        if old.is_some_and(|old| old.version >= new.version) {
            return false;
        }
        let news = old.is_none_or(|old| {
            old.state != new.state || old.labels != new.labels || old.overruled != new.overruled
        });
        cache.insert(scoreboard.match_id.clone(), new);
        news
    }

    pub(super) fn has_point_within(&self, span: Duration) -> bool {
        let cache = self.0.lock();
        let latest = cache.values().filter_map(|seen| seen.latest_point).max();
        latest.is_some_and(|latest| latest.elapsed().unwrap_or_default() < span)
    }
}

impl MatchState {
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
        let start = (scoreboard.start_time).and_then(|time| SystemTime::try_from(time).ok());
        let duration = Duration::from_secs(scoreboard.duration_seconds().into());
        Self {
            version: scoreboard.version,
            overruled: scoreboard.overruled,
            reissues: scoreboard.token_reissues,
            latest_point: start.and_then(|start| start.checked_add(duration)),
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_is_recent_by_the_end_of_its_match_and_not_the_start() {
        let hour = Duration::from_secs(3600);
        for (hours_played, recent) in [(1, false), (3, true)] {
            let cache = MatchCache::default();
            cache.note(&Scoreboard {
                start_time: Some((SystemTime::now() - 3 * hour).into()),
                duration_seconds: Some(hours_played * 3600),
                ..Scoreboard::default()
            });
            assert_eq!(cache.has_point_within(hour), recent);
        }
    }
}
