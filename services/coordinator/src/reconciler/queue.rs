//! Which draw gets a pass next.

use std::{
    collections::{BTreeSet, HashMap, VecDeque},
    time::Duration,
};

use backon::{BackoffBuilder, ExponentialBackoff};
use umpire_kit::net::backoff;
use umpire_proto::{
    draw::internal::v1::ReportTennisProgressRequest,
    tennis::{internal::v1::Record, v1::Scoreboard},
};

use super::{
    cache::MatchCache,
    pass::{Activity, Turn},
    state::MatchState,
};

/// Past this many, a draw's scores are read afresh for each pass instead of being remembered.
const MOST_CACHED_DRAWS: usize = 1024;
/// The longest pause before a draw whose pass failed gets another.
const LONGEST_RETRY_PAUSE: Duration = Duration::from_secs(16);

/// A draw has one pass at a time, and however many changes come during it, one more follows.
#[derive(Default)]
pub(super) struct Queue {
    draws: HashMap<String, Entry>,
    urgent: VecDeque<String>,
    backlog: BTreeSet<String>,
}

#[derive(Default)]
struct Entry {
    cache: MatchCache,
    running: bool,
    has_had_pass: bool,
    /// It changed after its last pass began.
    stale: bool,
    /// The pauses between its passes, while they keep failing.
    pauses: Option<ExponentialBackoff>,
    retry_due: bool,
}

impl Queue {
    pub(super) fn push_urgent(&mut self, draw_id: String) {
        let entry = self.draws.entry(draw_id.clone()).or_default();
        if !entry.stale && !entry.running {
            self.urgent.push_back(draw_id);
        }
        entry.stale = true;
    }

    pub(super) fn push_background(&mut self, draw_id: String) {
        self.backlog.insert(draw_id);
    }

    /// Most points change nothing that a draw cares about, and need no pass. Some make a report of
    /// progress due, which this returns.
    pub(super) fn note(
        &mut self,
        scoreboard: Scoreboard,
        record: Record,
    ) -> Option<ReportTennisProgressRequest> {
        let (draw_id, match_id) = (scoreboard.draw_id.clone(), scoreboard.match_id.clone());
        let cache = &self.draws.entry(draw_id.clone()).or_default().cache;
        if cache.note(&match_id, MatchState::new(scoreboard, record)) {
            self.push_urgent(draw_id);
            return None;
        }
        cache.take_progress(&match_id)
    }

    pub(super) fn reread_everything(&mut self) {
        for (draw_id, entry) in &mut self.draws {
            entry.cache = MatchCache::default();
            self.backlog.insert(draw_id.clone());
        }
    }

    pub(super) fn begin(&mut self) -> Option<Turn> {
        loop {
            let draw_id = self
                .urgent
                .pop_front()
                .or_else(|| self.backlog.pop_first())?;
            let entry = self.draws.entry(draw_id.clone()).or_default();
            entry.stale = entry.running;
            if !entry.running {
                entry.running = true;
                return Some(Turn {
                    draw_id,
                    cache: entry.cache.clone(),
                    is_first: !entry.has_had_pass,
                });
            }
        }
    }

    pub(super) fn end(&mut self, draw_id: &str, activity: Activity) {
        let crowded = self.draws.len() > MOST_CACHED_DRAWS;
        let entry = self.stop(draw_id);
        entry.pauses = None;
        entry.has_had_pass = true;
        if !entry.stale && (activity == Activity::Over || crowded) {
            self.draws.remove(draw_id);
        }
    }

    /// Drops the draw's cache, which may be why its pass failed. Returns how long to wait before a
    /// retry, unless one is due already.
    pub(super) fn fail(&mut self, draw_id: &str) -> Option<Duration> {
        let entry = self.stop(draw_id);
        entry.cache = MatchCache::default();
        if std::mem::replace(&mut entry.retry_due, true) {
            return None;
        }
        let pauses = (entry.pauses).get_or_insert_with(|| backoff(LONGEST_RETRY_PAUSE).build());
        pauses.next()
    }

    pub(super) fn retry(&mut self, draw_id: String) {
        if let Some(entry) = self.draws.get_mut(&draw_id) {
            entry.retry_due = false;
            self.push_urgent(draw_id);
        }
    }

    fn stop(&mut self, draw_id: &str) -> &mut Entry {
        let entry = self.draws.entry(draw_id.into()).or_default();
        entry.running = false;
        if entry.stale {
            self.urgent.push_back(draw_id.into());
        }
        entry
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn begin_all(queue: &mut Queue) -> Vec<String> {
        std::iter::from_fn(|| queue.begin())
            .map(|turn| turn.draw_id)
            .collect()
    }

    #[test]
    fn draws_in_play_go_before_finished_ones() {
        let mut queue = Queue::default();
        queue.push_background("old".into());
        queue.push_urgent("live".into());
        assert_eq!(begin_all(&mut queue), ["live", "old"]);
    }

    #[test]
    fn changes_during_a_pass_add_up_to_one_more() {
        let mut queue = Queue::default();
        for expected in [1, 0, 0] {
            queue.push_urgent("a".into());
            assert_eq!(begin_all(&mut queue).len(), expected);
        }
        for expected in [1, 0] {
            queue.end("a", Activity::Over);
            assert_eq!(begin_all(&mut queue).len(), expected);
        }
        assert!(queue.draws.is_empty());
    }

    #[test]
    fn only_the_first_and_last_points_of_a_match_need_a_pass() {
        let mut queue = Queue::default();
        for (version, winner, expected) in [(2, 0, 1), (3, 0, 0), (5, 1, 1), (4, 0, 0)] {
            let scoreboard = Scoreboard {
                draw_id: "a".into(),
                version,
                started: true,
                winner: Some(winner),
                ..Scoreboard::default()
            };
            queue.note(scoreboard, Record::default());
            assert_eq!(begin_all(&mut queue).len(), expected);
            queue.end("a", Activity::InPlay);
        }
    }
}
