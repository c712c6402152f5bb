//! Which draw gets a pass next.

use std::collections::{BTreeSet, HashMap, VecDeque};

use umpire_proto::tennis::v1::Scoreboard;

use super::{pass::Standing, scores::Scores};

/// Past this many, a draw's scores are read afresh for each pass instead of being remembered.
const MOST_REMEMBERED: usize = 1024;

/// A draw has one pass at a time, and changes that come during it add up to one more.
#[derive(Default)]
pub(super) struct Agenda {
    draws: HashMap<String, Entry>,
    urgent: VecDeque<String>,
    backlog: BTreeSet<String>,
}

#[derive(Default)]
struct Entry {
    scores: Scores,
    running: bool,
    /// It changed after its last pass began.
    stale: bool,
    failures: u32,
    retry_due: bool,
}

impl Agenda {
    pub(super) fn look_now(&mut self, draw_id: String) {
        let entry = self.draws.entry(draw_id.clone()).or_default();
        if !entry.stale && !entry.running {
            self.urgent.push_back(draw_id);
        }
        entry.stale = true;
    }

    pub(super) fn look_later(&mut self, draw_id: String) {
        self.backlog.insert(draw_id);
    }

    /// Most points change nothing that a draw cares about, and need no pass.
    pub(super) fn note(&mut self, scoreboard: &Scoreboard) {
        let entry = self.draws.entry(scoreboard.draw_id.clone()).or_default();
        if entry.scores.note(scoreboard) {
            self.look_now(scoreboard.draw_id.clone());
        }
    }

    pub(super) fn doubt_everything(&mut self) {
        for (draw_id, entry) in &mut self.draws {
            entry.scores = Scores::default();
            self.backlog.insert(draw_id.clone());
        }
    }

    /// The next draw to have a pass, and what is known of its tennis matches.
    pub(super) fn begin(&mut self) -> Option<(String, Scores)> {
        loop {
            let draw_id = self
                .urgent
                .pop_front()
                .or_else(|| self.backlog.pop_first())?;
            let entry = self.draws.entry(draw_id.clone()).or_default();
            entry.stale = entry.running;
            if !entry.running {
                entry.running = true;
                return Some((draw_id, entry.scores.clone()));
            }
        }
    }

    pub(super) fn end(&mut self, draw_id: &str, standing: Standing) {
        let crowded = self.draws.len() > MOST_REMEMBERED;
        let entry = self.stop(draw_id);
        entry.failures = 0;
        if !entry.stale && (standing == Standing::Over || crowded) {
            self.draws.remove(draw_id);
        }
    }

    /// Forgets what the pass rested on. Returns how many passes in a row have failed, unless a
    /// retry is due already.
    pub(super) fn fail(&mut self, draw_id: &str) -> Option<u32> {
        let entry = self.stop(draw_id);
        entry.scores = Scores::default();
        entry.failures += 1;
        (!std::mem::replace(&mut entry.retry_due, true)).then_some(entry.failures)
    }

    pub(super) fn retry(&mut self, draw_id: String) {
        if let Some(entry) = self.draws.get_mut(&draw_id) {
            entry.retry_due = false;
            self.look_now(draw_id);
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

    fn begin_all(agenda: &mut Agenda) -> Vec<String> {
        std::iter::from_fn(|| agenda.begin())
            .map(|(draw_id, _)| draw_id)
            .collect()
    }

    #[test]
    fn draws_in_play_go_before_finished_ones() {
        let mut agenda = Agenda::default();
        agenda.look_later("old".into());
        agenda.look_now("live".into());
        assert_eq!(begin_all(&mut agenda), ["live", "old"]);
    }

    #[test]
    fn changes_during_a_pass_add_up_to_one_more() {
        let mut agenda = Agenda::default();
        for expected in [1, 0, 0] {
            agenda.look_now("a".into());
            assert_eq!(begin_all(&mut agenda).len(), expected);
        }
        for expected in [1, 0] {
            agenda.end("a", Standing::Over);
            assert_eq!(begin_all(&mut agenda).len(), expected);
        }
        assert!(agenda.draws.is_empty());
    }

    #[test]
    fn only_the_first_and_last_points_of_a_match_need_a_pass() {
        let mut agenda = Agenda::default();
        for (version, winner, expected) in [(2, 0, 1), (3, 0, 0), (5, 1, 1), (4, 0, 0)] {
            agenda.note(&Scoreboard {
                draw_id: "a".into(),
                version,
                started: true,
                winner: Some(winner),
                ..Scoreboard::default()
            });
            assert_eq!(begin_all(&mut agenda).len(), expected);
            agenda.end("a", Standing::InPlay);
        }
    }
}
