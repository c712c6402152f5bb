//! Why a store did not do what it was asked.

use std::io;

use crate::FORMAT;

/// Why a store did not do what it was asked, in the detail that the journal acts on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The log does not end where the writer took it to.
    #[error("{}", StoreError::Conflict)]
    Conflict,
    /// The memory store is at its cap.
    #[error("{}", StoreError::Full(.0))]
    Full(&'static str),
    /// A later release wrote the store, in this format.
    #[error("{}", StoreError::Newer(*.0))]
    Newer(i32),
    /// What was asked for lies in a part of the store that cannot be read. Trying again is no use.
    #[error("{0}")]
    Damaged(String),
    /// The file that this process has open is no longer the one that a restart would find.
    #[error("{0} was moved or replaced while in use: restart the server")]
    Replaced(String),
    /// The disk or the database failed.
    #[error("{0}")]
    Failed(String),
}

/// Why a store did not do what it was asked.
// Programs match on this, so it can take no new variant. That is why `Error` stands beside it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    /// Another writer came first.
    #[error("another writer changed the game first")]
    Conflict,
    /// The memory store is at its cap.
    #[error("the memory store is full ({0}): delete games, or use --store sqlite")]
    Full(&'static str),
    /// A later release wrote the store, in this format.
    #[error("it has format {0}, and this release knows formats up to {FORMAT}: upgrade Umpire")]
    Newer(i32),
    /// The disk or the database failed.
    #[error("{0}")]
    Failed(String),
}

#[cfg(any(feature = "postgres", feature = "sqlite"))]
impl Error {
    pub(crate) fn overloaded() -> Self {
        Self::Failed("too many calls are waiting for it".into())
    }
}

impl From<Error> for StoreError {
    fn from(error: Error) -> Self {
        match error {
            Error::Conflict => Self::Conflict,
            Error::Full(cap) => Self::Full(cap),
            Error::Newer(format) => Self::Newer(format),
            other => Self::Failed(other.to_string()),
        }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Failed(error.to_string())
    }
}

impl From<io::Error> for StoreError {
    fn from(error: io::Error) -> Self {
        Error::from(error).into()
    }
}
