//! The stored form of a log's entries, and why one may be unreadable.

use prost::Message;
use umpire_core::TokenHash;
use umpire_proto::kit::stored::v1::{Entry, entry::Change};
use umpire_store::Record;

use crate::{Damage, Game};

/// Why an entry cannot be folded into its game.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Unreadable {
    #[error("{0}")]
    Damaged(Damage),
    /// It is whole, but this release would understand only a part of it.
    #[error("a later release of Umpire wrote it")]
    Newer,
}

impl Unreadable {
    pub(crate) fn damaged(damage: impl Into<Damage>) -> Self {
        Self::Damaged(damage.into())
    }
}

/// `entry` as a store keeps it, stamped with the time.
pub(crate) fn record(position: u32, entry: &Entry) -> Record {
    // With room for the checksum.
    let mut bytes = Vec::with_capacity(entry.encoded_len() + 4);
    entry.encode_raw(&mut bytes);
    Record::new(position, bytes)
}

/// The entry in `record`, which should be at `position`.
pub(crate) fn decode(record: &Record, position: u32) -> Result<Entry, Unreadable> {
    decode_whole(record.entry(position).map_err(Unreadable::damaged)?)
}

/// prost skips fields that it does not know, and what is left then encodes shorter.
pub(crate) fn decode_whole<M: Message + Default>(bytes: &[u8]) -> Result<M, Unreadable> {
    let message = M::decode(bytes).map_err(Unreadable::damaged)?;
    if message.encoded_len() < bytes.len() {
        return Err(Unreadable::Newer);
    }
    Ok(message)
}

/// An entry that holds `event`, and nothing else yet.
pub(crate) fn event<G: Game>(event: &G::Event) -> Entry {
    Entry {
        change: Some(Change::Event(event.encode_to_vec())),
        reader: G::reader_needed(event),
        ..Entry::default()
    }
}

pub(crate) fn new_owner(owner: TokenHash) -> Entry {
    Entry {
        change: Some(Change::NewOwner(owner.as_bytes().to_vec())),
        ..Entry::default()
    }
}
