//! The store that keeps nothing on disk.

use std::collections::{BTreeSet, HashMap};

use async_trait::async_trait;
use parking_lot::Mutex;

use crate::{
    Alarm, Append, Cursor, Error, Head, Listed, Listing, Micros, PAGE, Record, Records, Store,
    copy::Target, snapshot::Game,
};

const MAX_GAMES: usize = 100_000;
const MAX_BYTES: usize = 512 << 20;

#[derive(Default)]
pub(crate) struct Memory(Mutex<Logs>);

#[derive(Default)]
struct Logs {
    games: HashMap<String, Log>,
    by_age: BTreeSet<Cursor>,
    alarms: BTreeSet<(Micros, String)>,
    bytes: usize,
    counter: u32,
}

struct Log {
    created: Micros,
    listing: Listing,
    alarm: Option<Micros>,
    records: Vec<Record>,
}

impl Log {
    fn head(&self, game: &str) -> Head {
        Head {
            game: game.to_owned(),
            created: self.created,
            length: self.records.len() as u32,
            last: self.last().unwrap_or(0),
        }
    }

    fn last(&self) -> Option<Micros> {
        self.records.last().map(|record| record.at)
    }
}

impl Logs {
    fn remove(&mut self, game: &str) {
        if let Some((id, log)) = self.games.remove_entry(game) {
            self.bytes -= log.records.iter().map(size).sum::<usize>();
            if let Some(at) = log.alarm {
                self.alarms.remove(&(at, id.clone()));
            }
            let created = log.created;
            self.by_age.remove(&Cursor { created, id });
        }
    }
}

fn size(record: &Record) -> usize {
    size_of::<Record>() + record.bytes.len()
}

#[async_trait]
impl Store for Memory {
    async fn append(&self, append: Append) -> Result<(), Error> {
        let logs = &mut *self.0.lock();
        let Append {
            game,
            created,
            previous,
            record,
            listing,
            alarm,
        } = append;
        if logs.bytes + size(&record) > MAX_BYTES {
            return Err(Error::Full("512 MiB of one kind of game"));
        }
        if record.position == 0 && !logs.games.contains_key(&game) {
            if logs.games.len() >= MAX_GAMES {
                return Err(Error::Full("100,000 games of one kind"));
            }
            let log = Log {
                created,
                listing: Listing::default(),
                alarm: None,
                records: Vec::new(),
            };
            let id = game.clone();
            logs.games.insert(id.clone(), log);
            logs.by_age.insert(Cursor { created, id });
        }
        let log = (logs.games.get_mut(&game))
            .filter(|log| log.created == created && log.records.len() == record.position as usize)
            .filter(|log| log.last() == previous)
            .ok_or(Error::Conflict)?;
        logs.bytes += size(&record);
        log.records.push(record);
        if let Some(listing) = listing {
            log.listing = listing;
        }
        if let Alarm::Set(alarm) = alarm {
            if let Some(old) = std::mem::replace(&mut log.alarm, alarm) {
                logs.alarms.remove(&(old, game.clone()));
            }
            logs.alarms.extend(alarm.map(|at| (at, game)));
        }
        Ok(())
    }

    async fn read(&self, game: &str, from: u32) -> Result<Option<Records>, Error> {
        Ok(self.0.lock().games.get(game).map(|log| {
            let records = log.records.iter().skip(from as usize).take(PAGE);
            Records {
                created: log.created,
                previous: from
                    .checked_sub(1)
                    .and_then(|before| Some(log.records.get(before as usize)?.at)),
                records: records.cloned().collect(),
            }
        }))
    }

    async fn heads(&self, games: Vec<String>) -> Result<Vec<Head>, Error> {
        let logs = self.0.lock();
        let head = |game: &String| Some(logs.games.get(game)?.head(game));
        Ok(games.iter().filter_map(head).collect())
    }

    async fn list(
        &self,
        status: Option<u8>,
        cursor: &Cursor,
        limit: usize,
    ) -> Result<Vec<Listed>, Error> {
        let logs = self.0.lock();
        let rows = (logs.by_age.range(..cursor).rev())
            .map(|place| (place, &logs.games[&place.id].listing))
            .filter(|(_, listing)| status.is_none_or(|status| listing.status == status))
            .map(|(place, listing)| Listed {
                id: place.id.clone(),
                created: place.created,
                listing: listing.clone(),
            });
        Ok(rows.take(limit).collect())
    }

    async fn idle(&self, before: Micros, after: &str) -> Result<Vec<Head>, Error> {
        let logs = self.0.lock();
        let mut idle: Vec<_> = (logs.games.iter())
            .filter(|(id, log)| id.as_str() > after && log.last().is_some_and(|at| at < before))
            .collect();
        idle.sort_unstable_by_key(|(id, _)| *id);
        Ok(idle
            .iter()
            .take(PAGE)
            .map(|(id, log)| log.head(id))
            .collect())
    }

    async fn alarms(&self, limit: usize) -> Result<Vec<(Micros, String)>, Error> {
        Ok(self.0.lock().alarms.iter().take(limit).cloned().collect())
    }

    async fn delete(&self, head: Head) -> Result<(), Error> {
        let (mut logs, game) = (self.0.lock(), &head.game);
        if (logs.games.get(game)).is_none_or(|log| log.head(game) != head) {
            return Err(Error::Conflict);
        }
        logs.remove(game);
        Ok(())
    }

    async fn erase(&self, game: &str) -> Result<(), Error> {
        self.0.lock().remove(game);
        Ok(())
    }

    async fn probe(&self) -> Result<(), Error> {
        Ok(())
    }

    async fn count(&self, add: u32) -> Result<u32, Error> {
        let mut logs = self.0.lock();
        let before = logs.counter;
        logs.counter += add;
        Ok(before)
    }
}

/// A copy to memory keeps nothing, since whoever opens a memory store gets a new one.
pub(crate) struct Discard;

#[async_trait]
impl Target for Discard {
    async fn write(&mut self, _: &str, _: Vec<Game>) -> Result<(), Error> {
        Ok(())
    }

    async fn finish(self: Box<Self>) -> Result<(), Error> {
        Ok(())
    }
}
