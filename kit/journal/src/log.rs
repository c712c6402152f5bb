//! A game's log, folded into its state and into the receipts that recognise a repeated command.

use std::{collections::HashMap, sync::OnceLock};

use prost::Message;
use sha2::{Digest, Sha256};
use tonic::{Code, Status};
use umpire_core::{TokenHash, error};
use umpire_proto::kit::stored::v1::entry::Change;
use umpire_store::{Micros, Record, time};

use crate::{Damage, Game, Snapshot, entry};

/// The first half of a SHA-256.
pub(crate) type ShortHash = [u8; 16];

pub(crate) fn short_hash(parts: &[&[u8]]) -> ShortHash {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update((part.len() as u64).to_be_bytes());
        hash.update(part);
    }
    let hash = hash.finalize();
    std::array::from_fn(|index| hash[index])
}

/// What a command with a `request_id` did.
#[derive(Clone, Copy)]
pub(crate) struct Receipt {
    pub command: ShortHash,
    pub version: u32,
    pub changed: bool,
}

pub(crate) struct Log<G: Game> {
    pub game: Snapshot<G>,
    pub created: Micros,
    /// The number of entries, which is the position of the next.
    pub length: u32,
    /// The token and the request that created the game.
    pub origin: (Option<TokenHash>, Vec<u8>),
    receipts: HashMap<ShortHash, Receipt>,
}

impl<G: Game> Log<G> {
    /// Folds `record` into `log`, which is `None` before the first. An error leaves it `None`.
    pub(crate) fn fold<'a>(
        log: &'a mut Option<Self>,
        id: &str,
        record: &Record,
    ) -> Result<&'a Self, Status> {
        let position = log.as_ref().map_or(0, |log| log.length);
        let folded = match log {
            _ if record.position != position => Err("it is missing".into()),
            Some(log) => log.apply(record),
            None => Self::start(id, record).map(|started| *log = Some(started)),
        };
        match folded {
            Ok(()) => Ok(log.as_ref().expect("a record was just folded into it")),
            Err(damage) => {
                *log = None;
                Err(damaged::<G>(id, position, &damage))
            }
        }
    }

    pub(crate) fn receipt(&self, actor: &[u8], request_id: &str) -> Option<Receipt> {
        if request_id.is_empty() {
            return None;
        }
        let key = short_hash(&[actor, request_id.as_bytes()]);
        self.receipts.get(&key).copied()
    }

    /// Roughly the bytes that this holds in memory.
    pub(crate) fn weight(&self) -> usize {
        let receipts = self.receipts.capacity() * size_of::<(ShortHash, Receipt)>();
        4096 + receipts + self.game.weight()
    }

    fn start(id: &str, record: &Record) -> Result<Self, Damage> {
        let entry = entry::decode(record)?;
        let Some(Change::Event(event)) = entry.change else {
            return Err("it is not an event".into());
        };
        let owner = TokenHash::from_bytes(&entry.actor);
        Ok(Self {
            game: Snapshot {
                id: id.to_owned(),
                version: 1,
                owner,
                state: G::start(G::Event::decode(&*event)?, time(record.at))?,
                update: OnceLock::new(),
            },
            created: record.at,
            length: 1,
            origin: (owner, entry.command_hash),
            receipts: HashMap::new(),
        })
    }

    fn apply(&mut self, record: &Record) -> Result<(), Damage> {
        let entry = entry::decode(record)?;
        let game = &mut self.game;
        let before = game.version;
        match entry.change.ok_or("this release does not know its type")? {
            Change::Event(event) => {
                let event = G::Event::decode(&*event)?;
                game.state.apply(event, time(record.at))?;
                game.version += 1;
                game.update.take();
            }
            Change::NewOwner(owner) => game.owner = TokenHash::from_bytes(&owner),
            Change::Unchanged(_) => {}
        }
        if !entry.request_id.is_empty() {
            let receipt = Receipt {
                command: entry.command_hash[..].try_into()?,
                version: game.version,
                changed: game.version != before,
            };
            let key = short_hash(&[&entry.actor, entry.request_id.as_bytes()]);
            self.receipts.insert(key, receipt);
        }
        self.length += 1;
        Ok(())
    }
}

pub(crate) fn damaged<G: Game>(id: &str, position: u32, damage: &Damage) -> Status {
    tracing::error!(kind = G::KIND, id, position, %damage, "a game is damaged");
    let noun = G::NOUN;
    let message = format_args!(
        "{noun} {id} is damaged at entry {position} ({damage}): restore it from a backup"
    );
    error::plain(Code::DataLoss, "DAMAGED", message)
}
