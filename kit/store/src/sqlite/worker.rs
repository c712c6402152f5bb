//! A thread that owns one SQLite connection.

use std::thread::{self, JoinHandle};

use rusqlite::{Connection, params};
use tokio::sync::{mpsc, oneshot};

use crate::{Append, MAX_WAITING_APPENDS, StoreError, overloaded};

type Responder<T> = oneshot::Sender<Result<T, StoreError>>;

enum Job {
    Append(Append, Responder<()>),
    Other(Box<dyn FnOnce(&mut Connection) + Send>),
}

pub(super) struct Worker {
    // Dropped in this order: closing the queue ends the thread, which is then waited for.
    jobs: mpsc::Sender<Job>,
    _thread: Joined,
}

impl Worker {
    pub(super) fn start(name: String, connection: Connection) -> Result<Self, StoreError> {
        let (jobs, queue) = mpsc::channel(MAX_WAITING_APPENDS);
        let thread = (thread::Builder::new().name(name)).spawn(|| work(connection, queue))?;
        Ok(Self {
            jobs,
            _thread: Joined(Some(thread)),
        })
    }

    /// Commits `append` together with all the others that are waiting.
    pub(super) async fn append(&self, append: Append) -> Result<(), StoreError> {
        self.ask(|reply| Job::Append(append, reply)).await
    }

    pub(super) async fn run<T: Send + 'static>(
        &self,
        query: impl FnOnce(&mut Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        self.ask(|reply| {
            Job::Other(Box::new(|connection| {
                let _ = reply.send(query(connection).map_err(StoreError::from));
            }))
        })
        .await
    }

    async fn ask<T>(&self, job: impl FnOnce(Responder<T>) -> Job) -> Result<T, StoreError> {
        let (reply, answer) = oneshot::channel();
        self.jobs.try_send(job(reply)).map_err(|_| overloaded())?;
        let stopped = |_| StoreError::Failed("its thread has stopped".into());
        answer.await.map_err(stopped)?
    }
}

struct Joined(Option<JoinHandle<()>>);

impl Drop for Joined {
    fn drop(&mut self) {
        let _ = self.0.take().map(JoinHandle::join);
    }
}

fn work(mut connection: Connection, mut queue: mpsc::Receiver<Job>) {
    let (mut jobs, mut appends, mut replies) = (Vec::new(), Vec::new(), Vec::new());
    while queue.blocking_recv_many(&mut jobs, MAX_WAITING_APPENDS) > 0 {
        for job in jobs.drain(..) {
            match job {
                Job::Append(append, reply) => {
                    appends.push(append);
                    replies.push(reply);
                }
                Job::Other(query) => query(&mut connection),
            }
        }
        if appends.is_empty() {
            continue;
        }
        let outcome = commit(&mut connection, &appends).map_err(StoreError::from);
        for (index, reply) in replies.drain(..).enumerate() {
            let _ = reply.send(match &outcome {
                Ok(added) if added[index] => Ok(()),
                Ok(_) => Err(StoreError::Conflict),
                Err(error) => Err(error.clone()),
            });
        }
        appends.clear();
    }
}

/// Says of each append whether it found its position free.
fn commit(connection: &mut Connection, appends: &[Append]) -> rusqlite::Result<Vec<bool>> {
    let transaction = connection.transaction()?;
    let mut added = Vec::with_capacity(appends.len());
    {
        let mut create =
            transaction.prepare_cached("INSERT OR IGNORE INTO games VALUES (?1, ?2, 0, x'')")?;
        let mut insert = transaction.prepare_cached(
            "INSERT OR IGNORE INTO entries
             SELECT id, ?3, ?4, ?5 FROM games WHERE id = ?1 AND created = ?2",
        )?;
        let mut relist = transaction
            .prepare_cached("UPDATE games SET status = ?2, summary = ?3 WHERE id = ?1")?;
        for append in appends {
            let (game, record) = (&append.game, &append.record);
            if record.position == 0 {
                create.execute(params![game, append.created])?;
            }
            let row = params![
                game,
                append.created,
                record.position,
                record.at,
                record.bytes
            ];
            let inserted = insert.execute(row)? == 1;
            if inserted && let Some(listing) = &append.listing {
                relist.execute(params![game, listing.status, listing.summary])?;
            }
            added.push(inserted);
        }
    }
    transaction.commit()?;
    Ok(added)
}
