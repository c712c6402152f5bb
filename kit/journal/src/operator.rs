//! What an operator does to a store from outside a server.

use futures::{TryStreamExt, stream};
use umpire_core::Token;
use umpire_store::{Access, Append, Cursor, Listed, Storage, Store, StoreError};

use crate::entry;

/// How many games are copied at once, so that the target commits their entries in groups.
const GAMES_AT_ONCE: usize = 256;

/// Why an operator's command failed.
#[derive(Debug, thiserror::Error)]
pub enum OperatorError {
    /// A store failed.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// The source has never been used.
    #[error("there is no Umpire store at {0}")]
    NoStore(String),
    /// The target holds games of this kind.
    #[error("the target already holds {0} games: copy to a new folder or database")]
    TargetInUse(String),
    /// No game has this id.
    #[error("the store has no game with the id {0:?}")]
    NoGame(String),
    /// The game is one that nobody owns.
    #[error("a {0} has no token")]
    NoOwner(String),
}

/// Copies every game to a store that has none, and says how many there were of each kind.
///
/// The source may be in use: each kind is copied as it stood when the copy began.
pub async fn copy(from: &Storage, to: &Storage) -> Result<Vec<(String, usize)>, OperatorError> {
    let kinds = kinds(from).await?;
    let mut targets = Vec::new();
    for kind in &kinds {
        let target = to.open(kind, Access::Serve).await?;
        if !target.list(None, &Cursor::NEWEST, 1).await?.is_empty() {
            return Err(OperatorError::TargetInUse(kind.clone()));
        }
        targets.push(target);
    }
    // Opened back to back, so that the kinds' snapshots are as close in time as they can be.
    let mut sources = Vec::new();
    for kind in &kinds {
        sources.push(from.open(kind, Access::Snapshot).await?);
    }
    let mut counts = Vec::new();
    for (kind, (source, target)) in kinds.into_iter().zip(sources.iter().zip(&targets)) {
        counts.push((kind, copy_kind(&**source, &**target).await?));
    }
    Ok(counts)
}

/// Gives the game `id` a new token in place of its own, and returns its kind and that token.
///
/// A server may be running on the store. The old token stops working there at once.
pub async fn replace_token(storage: &Storage, id: &str) -> Result<(String, Token), OperatorError> {
    for kind in kinds(storage).await? {
        let store = storage.open(&kind, Access::Edit).await?;
        let Some(start) = store.read(id, 0).await? else {
            continue;
        };
        let first = start.records.first().map(entry::decode);
        if first.is_some_and(|entry| entry.is_ok_and(|entry| entry.actor.is_empty())) {
            return Err(OperatorError::NoOwner(kind));
        }
        let token = Token::random();
        while let Some(head) = store.heads(vec![id.to_owned()]).await?.pop() {
            let append = Append {
                game: head.game,
                created: head.created,
                record: entry::record(head.length, &entry::new_owner(token.hash())),
                listing: None,
            };
            match store.append(append).await {
                Ok(()) => return Ok((kind, token)),
                Err(StoreError::Conflict) => {}
                Err(error) => return Err(error.into()),
            }
        }
    }
    Err(OperatorError::NoGame(id.to_owned()))
}

async fn kinds(storage: &Storage) -> Result<Vec<String>, OperatorError> {
    let kinds = storage.kinds().await?;
    if kinds.is_empty() {
        return Err(OperatorError::NoStore(storage.to_string()));
    }
    Ok(kinds)
}

async fn copy_kind(source: &dyn Store, target: &dyn Store) -> Result<usize, StoreError> {
    let behind = source.count(0).await?;
    let behind = behind.saturating_sub(target.count(0).await?);
    target.count(behind).await?;

    let (mut cursor, mut copied) = (Cursor::NEWEST, 0);
    loop {
        let games = source.list(None, &cursor, 4 * GAMES_AT_ONCE).await?;
        let Some(last) = games.last() else {
            return Ok(copied);
        };
        cursor = last.cursor();
        copied += games.len();
        stream::iter(games.iter().map(Ok))
            .try_for_each_concurrent(GAMES_AT_ONCE, |game| copy_game(source, target, game))
            .await?;
    }
}

async fn copy_game(
    source: &dyn Store,
    target: &dyn Store,
    game: &Listed,
) -> Result<(), StoreError> {
    let mut position = 0;
    loop {
        let page = source.read(&game.id, position).await?;
        let records = page.map(|page| page.records).unwrap_or_default();
        if records.is_empty() {
            return Ok(());
        }
        for record in records {
            position = record.position + 1;
            let append = Append {
                game: game.id.clone(),
                created: game.cursor().created,
                listing: (record.position == 0).then(|| game.listing.clone()),
                record,
            };
            target.append(append).await?;
        }
    }
}
