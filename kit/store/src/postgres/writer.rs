//! Commits the appends that are waiting, all in one statement.

use std::{collections::HashSet, sync::Arc};

use tokio::sync::{mpsc, oneshot};

use super::{
    connections::{Connections, column},
    notifier::Notifier,
};
use crate::{Alarm, Append, Error, Head};

/// Few enough that the largest events still make a statement that PostgreSQL takes promptly.
const MAX_GROUP: usize = 512;

pub(super) type Job = (Append, oneshot::Sender<Result<(), Error>>);

pub(super) struct Writer {
    pub kind: String,
    pub connections: Connections,
    pub notifier: Option<Arc<Notifier>>,
}

impl Writer {
    pub(super) async fn run(self, mut queue: mpsc::Receiver<Job>) {
        let mut group = Vec::new();
        while queue.recv_many(&mut group, MAX_GROUP).await > 0 {
            // Of two appends to one game only the first can succeed, so the other is refused here.
            group.sort_by(|(a, _), (b, _)| a.game.cmp(&b.game));
            let firsts = group.chunk_by(|(a, _), (b, _)| a.game == b.game);
            let appends: Vec<&Append> = firsts.map(|same_game| &same_game[0].0).collect();
            let mut added = self.commit(&appends).await;
            for (append, reply) in group.drain(..) {
                let taken = match &mut added {
                    Ok(added) => Ok(added.remove(&append.game)),
                    // One game's damage must not fail the others that happened to be in its group.
                    Err(Error::Damaged(_)) => {
                        self.commit(&[&append]).await.map(|it| !it.is_empty())
                    }
                    Err(error) => Err(error.clone()),
                };
                let outcome = taken.and_then(|taken| taken.then_some(()).ok_or(Error::Conflict));
                if let (Ok(()), Some(notifier)) = (&outcome, &self.notifier) {
                    let head = Head {
                        game: append.game,
                        created: append.created,
                        length: append.record.position + 1,
                        last: append.record.at,
                    };
                    notifier.notify(&self.kind, &head);
                }
                let _ = reply.send(outcome);
            }
        }
    }

    /// Returns the games whose append was taken.
    async fn commit(&self, appends: &[&Append]) -> Result<HashSet<String>, Error> {
        let alarm = |append: &&Append| match append.alarm {
            Alarm::Keep => None,
            Alarm::Set(at) => at,
        };
        let rows = self
            .connections
            .query(
                include_str!("append.sql"),
                &[
                    &self.kind,
                    &column(appends, |append| &append.game),
                    &column(appends, |append| append.created),
                    &column(appends, |append| append.previous),
                    &column(appends, |append| i64::from(append.record.position)),
                    &column(appends, |append| append.record.at),
                    &column(appends, |append| &append.record.bytes),
                    &column(appends, |a| Some(i16::from(a.listing.as_ref()?.status))),
                    &column(appends, |a| Some(&a.listing.as_ref()?.summary)),
                    &column(appends, |append| append.alarm != Alarm::Keep),
                    &column(appends, alarm),
                ],
            )
            .await?;
        Ok(rows.iter().map(|row| row.get(0)).collect())
    }
}
