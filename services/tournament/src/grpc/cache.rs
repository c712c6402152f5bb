//! The tournaments that were read in the last second.
//!
//! A knockout asks about one tournament from thousands of tasks at once, and the journal lets them
//! in one at a time. Tournaments never change, so a copy serves, and needs no queue.

use std::time::{Duration, Instant};

use parking_lot::RwLock;

use crate::stored::StoredTournament;

/// How long a tournament that `--retain` deleted may still answer.
const LIFETIME: Duration = Duration::from_secs(1);

/// Tournaments that are played together have neighbouring ids, so each gets a slot of its own.
const SLOTS: usize = 256;

pub(super) struct Cache([RwLock<Option<Entry>>; SLOTS]);

#[derive(Clone, Copy)]
struct Entry {
    id: i32,
    read: Instant,
    stored: StoredTournament,
}

impl Cache {
    pub(super) fn new() -> Self {
        Self([const { RwLock::new(None) }; SLOTS])
    }

    pub(super) fn get(&self, id: i32) -> Option<StoredTournament> {
        let entry = (*self.slot(id).read())?;
        (entry.id == id && entry.read.elapsed() < LIFETIME).then_some(entry.stored)
    }

    pub(super) fn put(&self, id: i32, stored: StoredTournament) {
        *self.slot(id).write() = Some(Entry {
            id,
            read: Instant::now(),
            stored,
        });
    }

    fn slot(&self, id: i32) -> &RwLock<Option<Entry>> {
        &self.0[id as usize % SLOTS]
    }
}
