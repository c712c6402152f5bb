//! Commits the appends that are waiting, all in one statement.

use std::{collections::HashSet, sync::Arc};

use tokio::sync::{mpsc, oneshot};

use super::{connections::Connections, notifier::Notifier};
use crate::{Append, Head, StoreError};

/// Few enough that the largest events still make a statement that PostgreSQL takes promptly.
const MAX_GROUP: usize = 512;

pub(super) type Job = (Append, oneshot::Sender<Result<(), StoreError>>);

pub(super) async fn write(
    kind: String,
    connections: Connections,
    notifier: Arc<Notifier>,
    mut queue: mpsc::Receiver<Job>,
) {
    let mut group = Vec::new();
    while queue.recv_many(&mut group, MAX_GROUP).await > 0 {
        // Of two appends to one game only the first can succeed, so the other is refused here.
        group.sort_by(|(a, _), (b, _)| a.game.cmp(&b.game));
        let firsts = group.chunk_by(|(a, _), (b, _)| a.game == b.game);
        let appends: Vec<&Append> = firsts.map(|same_game| &same_game[0].0).collect();
        let mut added = commit(&kind, &connections, &appends).await;
        for (append, reply) in group.drain(..) {
            let outcome = match added.as_mut().map(|added| added.remove(&append.game)) {
                Ok(true) => Ok(()),
                Ok(false) => Err(StoreError::Conflict),
                Err(error) => Err(error.clone()),
            };
            if outcome.is_ok() {
                let head = Head {
                    game: append.game,
                    created: append.created,
                    length: append.record.position + 1,
                };
                notifier.notify(&kind, &head);
            }
            let _ = reply.send(outcome);
        }
    }
}

/// Returns the games whose append found its position free.
async fn commit(
    kind: &str,
    connections: &Connections,
    appends: &[&Append],
) -> Result<HashSet<String>, StoreError> {
    fn column<'a, T>(appends: &[&'a Append], value: impl Fn(&'a Append) -> T) -> Vec<T> {
        appends.iter().copied().map(value).collect()
    }
    let rows = connections
        .query(
            include_str!("append.sql"),
            &[
                &kind,
                &column(appends, |append| &append.game),
                &column(appends, |append| append.created),
                &column(appends, |append| i64::from(append.record.position)),
                &column(appends, |append| append.record.at),
                &column(appends, |append| &append.record.bytes),
                &column(appends, |a| Some(i16::from(a.listing.as_ref()?.status))),
                &column(appends, |a| Some(&a.listing.as_ref()?.summary)),
            ],
        )
        .await?;
    Ok(rows.iter().map(|row| row.get(0)).collect())
}
