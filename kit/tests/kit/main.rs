//! The journal, as a game uses it.

#![cfg(test)]

mod alarms;
mod backups;
mod commands;
mod damage;
mod released;
mod replicas;
mod restores;
mod storage;
mod tally;
mod watching;

use std::fmt::Debug;

use tokio_util::sync::CancellationToken;
use tonic::{Code, Status};
use umpire_kit::{Context, Journal, Storage};

use crate::tally::Tally;

async fn open(storage: Storage) -> Journal<Tally> {
    let context = Context::new(storage, CancellationToken::new());
    context.journal().await.unwrap()
}

#[track_caller]
fn code<T: Debug>(outcome: Result<T, Status>) -> Code {
    outcome.unwrap_err().code()
}
