//! What an operator does to a store from outside a server. None of it changes a store's format.

use std::sync::Arc;

use umpire_core::Token;
use umpire_store::{Access, Alarm, Append, CopyError, Error, Record, Storage, Store, StoreError};
pub use umpire_store::{Problem, Progress, Report};

use crate::{Game, entry, log::Log};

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

impl From<Error> for OperatorError {
    fn from(error: Error) -> Self {
        Self::Store(error.into())
    }
}

/// The means to replay one kind of game.
#[derive(Clone, Copy)]
pub struct Rules {
    kind: &'static str,
    replay: fn(&str, &[Record]) -> Result<(), Failure>,
}

/// The entry at which a replay stopped, and why.
type Failure = (usize, entry::Unreadable);

impl Rules {
    /// The rules of `G`.
    pub fn of<G: Game>() -> Self {
        Self {
            kind: G::KIND,
            replay: |id, records| {
                let mut log = None;
                records
                    .iter()
                    .enumerate()
                    .try_for_each(|(position, record)| {
                        let folded = Log::<G>::try_fold(&mut log, id, record);
                        folded.map_err(|cause| (position, cause))
                    })
            },
        }
    }

    /// A kind of game that none of `all` knows has only its checksums to go by.
    fn replay(all: &[Self], kind: &str, id: &str, records: &[Record]) -> Result<(), Failure> {
        let rules = all.iter().find(|rules| rules.kind == kind);
        rules.map_or(Ok(()), |rules| (rules.replay)(id, records))
    }
}

/// Copies every game to a store that has none, and says how many there were of each kind.
///
/// The source may be in use: each kind is copied as it stood when the copy began. If some games
/// are damaged, the others are copied, and the error names them.
pub async fn copy(from: &Storage, to: &Storage) -> Result<Vec<(String, usize)>, OperatorError> {
    let report = copy_with_report(from, to, |_| ()).await?;
    if report.problems.is_empty() {
        return Ok(report.whole);
    }
    let problems: Vec<_> = report.problems.iter().map(Problem::to_string).collect();
    Err(Error::Failed(format!("all was copied but {}", problems.join("; "))).into())
}

/// Like [`copy`], but tells of its progress, and lists what it had to leave out.
pub async fn copy_with_report(
    from: &Storage,
    to: &Storage,
    on_progress: impl FnMut(Progress),
) -> Result<Report, OperatorError> {
    kinds(from).await?;
    (umpire_store::copy(from, to, on_progress).await).map_err(|error| match error {
        CopyError::TargetInUse(kind) => OperatorError::TargetInUse(kind),
        CopyError::Store(error) => error.into(),
    })
}

/// Reads every game and replays it by its `rules`. The store may be in use.
pub async fn check(
    storage: &Storage,
    rules: &[Rules],
    on_progress: impl FnMut(Progress),
) -> Result<Report, OperatorError> {
    kinds(storage).await?;
    let replay = |kind: &str, id: &str, records: &[Record]| {
        Rules::replay(rules, kind, id, records)
            .map_err(|(position, cause)| format!("entry {position} cannot be replayed: {cause}"))
    };
    Ok(umpire_store::check(storage, replay, on_progress).await?)
}

/// Deletes the game `id` if it is damaged, and returns its kind. A game that is whole is left
/// alone, since its token can delete it. A server may be running on the store.
pub async fn delete_damaged(
    storage: &Storage,
    rules: &[Rules],
    id: &str,
) -> Result<String, OperatorError> {
    let (kind, store) = find(storage, id).await?;
    if let Ok(records) = umpire_store::read_log(&*store, id).await?
        && let Ok(()) | Err((_, entry::Unreadable::Newer)) =
            Rules::replay(rules, &kind, id, &records)
    {
        let advice = "delete it through the server, with its token";
        return Err(Error::Failed(format!("{kind} {id} is not damaged: {advice}")).into());
    }
    store.erase(id).await?;
    Ok(kind)
}

/// Gives the game `id` a new token in place of its own, and returns its kind and that token.
///
/// A server may be running on the store. The old token stops working there at once.
pub async fn replace_token(storage: &Storage, id: &str) -> Result<(String, Token), OperatorError> {
    let (kind, store) = find(storage, id).await?;
    let log = umpire_store::read_log(&*store, id).await?;
    let log = log.map_err(|cause| Error::Damaged(format!("{kind} {id}: {cause}")))?;
    if entry::decode(&log[0], 0).is_ok_and(|first| first.actor.is_empty()) {
        return Err(OperatorError::NoOwner(kind));
    }
    let token = Token::random();
    while let Some(head) = store.heads(vec![id.to_owned()]).await?.pop() {
        let append = Append {
            game: head.game,
            created: head.created,
            previous: Some(head.last),
            record: entry::record(head.length, &entry::new_owner(token.hash())),
            listing: None,
            alarm: Alarm::Keep,
        };
        match store.append(append).await {
            Ok(()) => return Ok((kind, token)),
            Err(Error::Conflict) => {}
            Err(error) => return Err(error.into()),
        }
    }
    Err(OperatorError::NoGame(id.to_owned()))
}

/// The kind of the game `id`, and the store that holds it.
async fn find(storage: &Storage, id: &str) -> Result<(String, Arc<dyn Store>), OperatorError> {
    let mut unreadable = None;
    for kind in kinds(storage).await? {
        match storage.open(&kind, Access::Edit).await {
            Ok(store) => match store.read(id, 0).await {
                Ok(None) => {}
                Ok(Some(_)) | Err(Error::Damaged(_)) => return Ok((kind, store)),
                Err(error) => return Err(error.into()),
            },
            // The game may well be of another kind.
            Err(error @ Error::Damaged(_)) => unreadable = Some(error.into()),
            Err(error) => return Err(error.into()),
        }
    }
    Err(unreadable.unwrap_or_else(|| OperatorError::NoGame(id.to_owned())))
}

async fn kinds(storage: &Storage) -> Result<Vec<String>, OperatorError> {
    let kinds = storage.kinds().await?;
    if kinds.is_empty() {
        return Err(OperatorError::NoStore(storage.to_string()));
    }
    Ok(kinds)
}
