//! Keeps a reader that stalls from holding up anyone else.
//!
//! A response stream is not polled while its reader's window is full, and that can begin in the
//! middle of an `await`. Whatever the stream then holds or has queued for, such as a game's lock or
//! a database connection, would be lost to all. So a stream leaves such work to a task.

use futures::{Stream, StreamExt};
use tokio::sync::mpsc;
use tokio_util::task::AbortOnDropHandle;
use tonic::Status;

use crate::Updates;

/// Makes each of `updates` in a task, at most one ahead of the reader. Dropping the stream ends it.
///
/// Any stream that calls a [`Journal`](super::Journal) between its messages needs this.
pub fn driven<M: Send + 'static>(
    updates: impl Stream<Item = Result<M, Status>> + Send + 'static,
) -> Updates<M> {
    let (sender, mut receiver) = mpsc::channel(1);
    let mut updates = Box::pin(updates);
    let task = AbortOnDropHandle::new(tokio::spawn(async move {
        while let Ok(place) = sender.reserve().await
            && let Some(update) = updates.next().await
        {
            place.send(update);
        }
    }));
    Box::pin(async_stream::try_stream! {
        while let Some(update) = receiver.recv().await {
            yield update?;
        }
        task.await.map_err(panicked)?;
    })
}

/// Does `work` in a task, which ends if the caller leaves.
pub(crate) async fn in_task<T: Send + 'static>(
    work: impl Future<Output = Result<T, Status>> + Send + 'static,
) -> Result<T, Status> {
    let task = AbortOnDropHandle::new(tokio::spawn(work));
    task.await.map_err(panicked)?
}

pub(crate) fn panicked(_: tokio::task::JoinError) -> Status {
    Status::internal("the call failed")
}
