//! Copying a store. A server refuses the target until the copy is whole.

use std::mem;

use async_trait::async_trait;
use futures::TryStreamExt;

use crate::{
    Error, Progress, Report, Storage,
    snapshot::{Audit, Game},
};

/// Roughly how much is handed to the target at a time.
const BATCH_BYTES: usize = 1 << 20;

/// Why nothing was copied.
#[derive(Debug, thiserror::Error)]
pub enum CopyError {
    /// The target holds games of this kind.
    #[error("the target already holds {0} games")]
    TargetInUse(String),
    /// One of the two stores failed.
    #[error(transparent)]
    Store(#[from] Error),
}

/// A kind of game that a target is to hold.
#[derive(Clone)]
#[cfg_attr(not(any(feature = "postgres", feature = "sqlite")), expect(dead_code))]
pub(crate) struct Kind {
    pub name: String,
    /// The source's format. The copy keeps it, so that the release which wrote the source can
    /// open the backup.
    pub format: i32,
    pub counter: u32,
}

/// A store that is being filled. If it is dropped unfinished, only another copy can use it.
#[async_trait]
pub(crate) trait Target: Send {
    async fn write(&mut self, kind: &str, games: Vec<Game>) -> Result<(), Error>;

    /// Makes all that was written durable, and only then lets a server open it.
    async fn finish(self: Box<Self>) -> Result<(), Error>;
}

/// Copies every game that is whole to a store that has none, and reports the others.
pub async fn copy(
    from: &Storage,
    to: &Storage,
    on_progress: impl FnMut(Progress),
) -> Result<Report, CopyError> {
    let snapshots = from.snapshots().await?;
    let kinds = snapshots.iter().filter_map(|snapshot| {
        let contents = snapshot.contents.as_ref().ok()?;
        Some(Kind {
            name: snapshot.kind.clone(),
            format: contents.format,
            counter: contents.catalogue.counter,
        })
    });
    let mut target = to.target(kinds.collect()).await?;
    let mut audit = Audit::new(&snapshots, on_progress);
    for snapshot in &snapshots {
        let (mut batch, mut bytes) = (Vec::new(), 0);
        let mut games = Box::pin(audit.begin(snapshot));
        while let Some((id, game)) = games.try_next().await? {
            let Some(game) = audit.count(id, game) else {
                continue;
            };
            bytes += game.records.iter().map(|it| it.bytes.len()).sum::<usize>();
            batch.push(game);
            if bytes >= BATCH_BYTES {
                target.write(&snapshot.kind, mem::take(&mut batch)).await?;
                bytes = 0;
            }
        }
        if !batch.is_empty() {
            target.write(&snapshot.kind, batch).await?;
        }
    }
    target.finish().await?;
    Ok(audit.report)
}
