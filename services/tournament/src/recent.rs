//! The tournaments that were read in the last second.
//!
//! A knockout asks about one tournament from thousands of tasks at once, and the journal lets them
//! in one at a time. Tournaments never change, so a copy serves, and needs no queue.

use std::time::{Duration, Instant};

use parking_lot::RwLock;

use crate::stored::Stored;

/// How long a tournament that `--retain` deleted may still answer.
const FRESH: Duration = Duration::from_secs(1);

/// Tournaments that are played together have neighbouring ids, so each gets a place of its own.
const PLACES: usize = 256;

pub(crate) struct Recent([RwLock<Option<Entry>>; PLACES]);

#[derive(Clone, Copy)]
struct Entry {
    id: i32,
    read: Instant,
    stored: Stored,
}

impl Recent {
    pub(crate) fn new() -> Self {
        Self([const { RwLock::new(None) }; PLACES])
    }

    pub(crate) fn get(&self, id: i32) -> Option<Stored> {
        let entry = (*self.place(id).read())?;
        (entry.id == id && entry.read.elapsed() < FRESH).then_some(entry.stored)
    }

    pub(crate) fn put(&self, id: i32, stored: Stored) {
        *self.place(id).write() = Some(Entry {
            id,
            read: Instant::now(),
            stored,
        });
    }

    fn place(&self, id: i32) -> &RwLock<Option<Entry>> {
        &self.0[id as usize % PLACES]
    }
}
