//! The store that keeps nothing on disk.

use std::collections::{BTreeSet, HashMap};

use async_trait::async_trait;
use parking_lot::Mutex;

use crate::{
    Append, Cursor, Head, Listed, Listing, Micros, PAGE, Record, Records, Store, StoreError,
};

const MAX_GAMES: usize = 100_000;
const MAX_BYTES: usize = 512 << 20;

#[derive(Default)]
pub(crate) struct Memory(Mutex<Logs>);

#[derive(Default)]
struct Logs {
    games: HashMap<String, Log>,
    by_age: BTreeSet<Cursor>,
    bytes: usize,
    counter: u32,
}

struct Log {
    created: Micros,
    listing: Listing,
    records: Vec<Record>,
}

impl Log {
    fn head(&self, game: &str) -> Head {
        Head {
            game: game.to_owned(),
            created: self.created,
            length: self.records.len() as u32,
        }
    }
}

fn size(record: &Record) -> usize {
    size_of::<Record>() + record.bytes.len()
}

#[async_trait]
impl Store for Memory {
    async fn append(&self, append: Append) -> Result<(), StoreError> {
        let logs = &mut *self.0.lock();
        let Append {
            game,
            created,
            record,
            listing,
        } = append;
        if logs.bytes + size(&record) > MAX_BYTES {
            return Err(StoreError::Full("512 MiB of one kind of game"));
        }
        if record.position == 0 && !logs.games.contains_key(&game) {
            if logs.games.len() >= MAX_GAMES {
                return Err(StoreError::Full("100,000 games of one kind"));
            }
            let log = Log {
                created,
                listing: Listing::default(),
                records: Vec::new(),
            };
            let id = game.clone();
            logs.games.insert(id.clone(), log);
            logs.by_age.insert(Cursor { created, id });
        }
        let log = (logs.games.get_mut(&game))
            .filter(|log| log.created == created && log.records.len() == record.position as usize)
            .ok_or(StoreError::Conflict)?;
        logs.bytes += size(&record);
        log.records.push(record);
        if let Some(listing) = listing {
            log.listing = listing;
        }
        Ok(())
    }

    async fn read(&self, game: &str, from: u32) -> Result<Option<Records>, StoreError> {
        Ok(self.0.lock().games.get(game).map(|log| {
            let records = log.records.iter().skip(from as usize).take(PAGE);
            Records {
                created: log.created,
                records: records.cloned().collect(),
            }
        }))
    }

    async fn heads(&self, games: Vec<String>) -> Result<Vec<Head>, StoreError> {
        let logs = self.0.lock();
        let head = |game: &String| Some(logs.games.get(game)?.head(game));
        Ok(games.iter().filter_map(head).collect())
    }

    async fn list(
        &self,
        status: Option<u8>,
        cursor: &Cursor,
        limit: usize,
    ) -> Result<Vec<Listed>, StoreError> {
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

    async fn idle(&self, before: Micros) -> Result<Vec<Head>, StoreError> {
        let logs = self.0.lock();
        let idle = (logs.games.iter())
            .filter(|(_, log)| log.records.last().is_some_and(|last| last.at < before));
        Ok(idle.map(|(id, log)| log.head(id)).take(PAGE).collect())
    }

    async fn delete(&self, head: Head) -> Result<(), StoreError> {
        let mut logs = self.0.lock();
        let game = &head.game;
        if logs
            .games
            .get(game)
            .is_none_or(|log| log.head(game) != head)
        {
            return Err(StoreError::Conflict);
        }
        if let Some((id, log)) = logs.games.remove_entry(game) {
            logs.bytes -= log.records.iter().map(size).sum::<usize>();
            let created = log.created;
            logs.by_age.remove(&Cursor { created, id });
        }
        Ok(())
    }

    async fn count(&self, add: u32) -> Result<u32, StoreError> {
        let mut logs = self.0.lock();
        let before = logs.counter;
        logs.counter += add;
        Ok(before)
    }
}
