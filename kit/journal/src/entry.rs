//! The stored form of a log's entries: a protobuf message and its checksum.

use std::time::SystemTime;

use prost::Message;
use umpire_core::TokenHash;
use umpire_proto::kit::stored::v1::{Entry, entry::Change};
use umpire_store::{Record, micros};

use crate::Damage;

/// `entry` as a store keeps it, stamped with the time.
pub(crate) fn record(position: u32, entry: &Entry) -> Record {
    let mut bytes = Vec::with_capacity(entry.encoded_len() + 4);
    entry.encode_raw(&mut bytes);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    Record {
        position,
        at: micros(SystemTime::now()),
        bytes,
    }
}

pub(crate) fn decode(record: &Record) -> Result<Entry, Damage> {
    match record.bytes.split_last_chunk() {
        Some((entry, checksum)) if crc32fast::hash(entry).to_le_bytes() == *checksum => {
            Ok(Entry::decode(entry)?)
        }
        _ => Err("its checksum is wrong".into()),
    }
}

pub(crate) fn new_owner(owner: TokenHash) -> Entry {
    Entry {
        change: Some(Change::NewOwner(owner.as_bytes().to_vec())),
        ..Entry::default()
    }
}
