//! What goes into a store, and what comes out.

use std::time::{Duration, SystemTime};

/// Microseconds since 1970, by the server's clock.
pub type Micros = i64;

/// A time as a store keeps it.
pub fn micros(time: SystemTime) -> Micros {
    let since = time.duration_since(SystemTime::UNIX_EPOCH);
    since.map_or(0, |since| since.as_micros() as Micros)
}

/// A stored time.
pub fn time(micros: Micros) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_micros(micros.max(0).unsigned_abs())
}

/// One entry of a log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// Its place in the log, from 0.
    pub position: u32,
    /// When it was made. This also tells it from a record that takes its place after a restore.
    pub at: Micros,
    /// The entry, then its CRC-32, little-endian.
    pub bytes: Vec<u8>,
}

impl Record {
    /// `entry` with its checksum, stamped with the time.
    pub fn new(position: u32, mut entry: Vec<u8>) -> Self {
        entry.extend(crc32fast::hash(&entry).to_le_bytes());
        Self {
            position,
            at: micros(SystemTime::now()),
            bytes: entry,
        }
    }

    /// The entry, if this is whole and belongs at `position`; or else what is wrong there.
    pub fn entry(&self, position: u32) -> Result<&[u8], &'static str> {
        match self.bytes.split_last_chunk() {
            _ if self.position != position => Err("it is missing"),
            Some((entry, sum)) if crc32fast::hash(entry).to_le_bytes() == *sum => Ok(entry),
            _ => Err("its checksum is wrong"),
        }
    }
}

/// A record to add to a game's log.
#[derive(Clone, Debug)]
pub struct Append {
    /// The game's id.
    pub game: String,
    /// Tells the game from an earlier, deleted one with the same id.
    pub created: Micros,
    /// The time of the record that this one follows. The first record follows none.
    pub previous: Option<Micros>,
    /// The record.
    pub record: Record,
    /// The new catalogue row, if it changed.
    pub listing: Option<Listing>,
    /// What becomes of the game's alarm.
    pub alarm: Alarm,
}

/// A change to the time at which a game next wants waking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alarm {
    /// It stays as it is.
    Keep,
    /// It is now this time, or never.
    Set(Option<Micros>),
}

/// A stretch of a game's log.
#[derive(Debug, PartialEq, Eq)]
pub struct Records {
    /// When the game was created.
    pub created: Micros,
    /// The time of the record just before the stretch, if there is one.
    pub previous: Option<Micros>,
    /// The records, in order.
    pub records: Vec<Record>,
}

/// The end of a game's log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Head {
    /// The game's id.
    pub game: String,
    /// When the game was created.
    pub created: Micros,
    /// The number of its records.
    pub length: u32,
    /// The time of the last one, or 0.
    pub last: Micros,
}

/// What the catalogue says of a game. It is rewritten whenever it changes, so keep out of it what
/// changes with every move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    /// What lists select by. Each kind of game gives the numbers their meaning, for good.
    pub status: u8,
    /// What a list shows without loading the game.
    pub summary: Vec<u8>,
}

/// A row of the catalogue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    /// The game's id.
    pub id: String,
    /// What the game last said of itself.
    pub listing: Listing,
    pub(crate) created: Micros,
}

impl Listed {
    /// When the game was created.
    pub fn created(&self) -> SystemTime {
        time(self.created)
    }

    /// Its place in the catalogue.
    #[doc(hidden)]
    pub fn cursor(&self) -> Cursor {
        Cursor {
            created: self.created,
            id: self.id.clone(),
        }
    }
}

/// A place in the catalogue's order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cursor {
    /// When the game was created.
    pub created: Micros,
    /// The game's id.
    pub id: String,
}

impl Cursor {
    /// The place before every game.
    pub const NEWEST: Self = Self {
        created: Micros::MAX,
        id: String::new(),
    };
}
