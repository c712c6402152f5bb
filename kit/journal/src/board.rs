//! Following all the games of a kind at once.

use std::{sync::Arc, time::Duration};

use async_stream::try_stream;
use futures::StreamExt;
use tokio_stream::wrappers::BroadcastStream;
use tonic::Status;

use crate::{Game, Journal, Updates, driven, until_shutdown};

/// The least time between two snapshots of a board.
const PAUSE: Duration = Duration::from_millis(100);

/// What may have been created, changed or deleted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Changed {
    /// The game with this id.
    Game(Arc<str>),
    /// Any game. A reader that fell behind gets this; on PostgreSQL, where word from another
    /// replica can be lost, every reader gets it once a second.
    Any,
}

impl<G: Game> Journal<G> {
    /// Says what changes from now on, after it has been committed.
    pub fn changes(&self) -> Updates<Changed> {
        let changes = BroadcastStream::new(self.0.changes.subscribe());
        let changes = changes.map(|changed| Ok(changed.unwrap_or(Changed::Any)));
        until_shutdown(self.0.shutdown.clone(), changes)
    }

    /// Streams a board of several games: `snapshot` now, and again whenever a game of this kind
    /// has changed and the snapshot differs, at most ten times a second.
    pub fn board<M, F>(&self, mut snapshot: impl FnMut() -> F + Send + 'static) -> Updates<M>
    where
        M: Clone + PartialEq + Send + 'static,
        F: Future<Output = Result<M, Status>> + Send + 'static,
    {
        let journal = self.clone();
        let boards = try_stream! {
            let mut last = None;
            loop {
                let mut changes = journal.0.changes.subscribe();
                let board = snapshot().await?;
                if last.as_ref() != Some(&board) {
                    last = Some(board.clone());
                    yield board;
                }
                tokio::time::sleep(PAUSE).await;
                let _ = changes.recv().await;
            }
        };
        until_shutdown(self.0.shutdown.clone(), driven(boards))
    }

    pub(crate) fn announce(&self, id: &str) {
        if self.0.changes.receiver_count() > 0 {
            let _ = self.0.changes.send(Changed::Game(id.into()));
        }
    }
}
