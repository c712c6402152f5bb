//! A session as a server holds it: with its clock, its seed and its latest changes.

use std::time::{Duration, SystemTime};

use super::{Changes, Event, Session, Setup};

pub(crate) struct TimedSession {
    pub(crate) session: Session,
    /// Only a random board has a seed, which is as secret as the mines.
    pub(crate) seed: Option<u64>,
    pub(crate) started: Option<SystemTime>,
    /// From the first reveal to the latest event.
    pub(crate) elapsed: Duration,
    /// What the latest event changed.
    pub(crate) changes: Option<Changes>,
}

impl TimedSession {
    pub(crate) fn new(session: Session, seed: Option<u64>) -> Self {
        Self {
            session,
            seed,
            started: None,
            elapsed: Duration::ZERO,
            changes: None,
        }
    }

    /// The setup and seed of a random board whose mines are yet to be laid.
    pub(crate) fn unlaid(&self) -> Option<(Setup, u64)> {
        let seed = self.seed.filter(|_| !self.session.is_laid())?;
        Some((self.session.view().setup(), seed))
    }

    /// Plays an event that the session decided on. The first reveal starts the clock.
    pub(crate) fn play(&mut self, event: Event, at: SystemTime) {
        if let Event::Revealed(_) = event {
            self.started.get_or_insert(at);
        }
        self.changes = self.session.apply(event);
        // The server's clock may be set back, but a game's never runs backwards.
        let since_start = self
            .started
            .and_then(|started| at.duration_since(started).ok());
        self.elapsed = self.elapsed.max(since_start.unwrap_or_default());
    }
}
