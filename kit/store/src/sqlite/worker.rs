//! A thread that owns one SQLite connection.

use std::{
    sync::Arc,
    thread::{self, JoinHandle},
};

use rusqlite::Connection;
use tokio::sync::{mpsc, oneshot};

use super::{guard::Guard, writes};
use crate::{Append, Error, MAX_WAITING_APPENDS};

type Responder<T> = oneshot::Sender<Result<T, Error>>;

enum Job {
    Append(Append, Responder<()>),
    Other(Box<dyn FnOnce(&mut Guarded) + Send>),
}

pub(super) struct Worker {
    // Dropped in this order: closing the queue ends the thread, which is then waited for.
    jobs: mpsc::Sender<Job>,
    _thread: Joined,
}

impl Worker {
    pub(super) fn start(
        name: String,
        connection: Connection,
        guard: Option<Arc<Guard>>,
    ) -> Result<Self, Error> {
        let (jobs, queue) = mpsc::channel(MAX_WAITING_APPENDS);
        let file = Guarded { connection, guard };
        let thread = (thread::Builder::new().name(name)).spawn(|| work(file, queue))?;
        Ok(Self {
            jobs,
            _thread: Joined(Some(thread)),
        })
    }

    /// Commits `append` together with all the others that are waiting.
    pub(super) async fn append(&self, append: Append) -> Result<(), Error> {
        self.ask(|reply| Job::Append(append, reply)).await
    }

    pub(super) async fn run<T: Send + 'static>(
        &self,
        query: impl FnOnce(&mut Connection) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        self.ask(|reply| Job::Other(Box::new(|file| drop(reply.send(file.run(query).flatten())))))
            .await
    }

    /// Runs `work` without waiting for it.
    pub(super) fn spawn(
        &self,
        work: impl FnOnce(&mut Connection) + Send + 'static,
    ) -> Result<(), Error> {
        self.send(Job::Other(Box::new(|file| drop(file.run(work)))))
    }

    async fn ask<T>(&self, job: impl FnOnce(Responder<T>) -> Job) -> Result<T, Error> {
        let (reply, answer) = oneshot::channel();
        self.send(job(reply))?;
        let stopped = |_| Error::Failed("its thread has stopped".into());
        answer.await.map_err(stopped)?
    }

    fn send(&self, job: Job) -> Result<(), Error> {
        self.jobs.try_send(job).map_err(|_| Error::overloaded())
    }
}

/// A connection that is used only while its file is still the store.
struct Guarded {
    // Dropped in this order: closing the guard's handle would drop the connection's POSIX locks.
    connection: Connection,
    guard: Option<Arc<Guard>>,
}

impl Guarded {
    /// Looks before, so that another file is never written to, and after, so that nothing is
    /// answered which a restart would not find.
    fn run<T>(&mut self, work: impl FnOnce(&mut Connection) -> T) -> Result<T, Error> {
        self.confirm()?;
        let outcome = work(&mut self.connection);
        self.confirm().map(|()| outcome)
    }

    fn confirm(&self) -> Result<(), Error> {
        (self.guard.as_ref()).map_or(Ok(()), |guard| guard.confirm(&self.connection))
    }
}

struct Joined(Option<JoinHandle<()>>);

impl Drop for Joined {
    fn drop(&mut self) {
        let _ = self.0.take().map(JoinHandle::join);
    }
}

fn work(mut file: Guarded, mut queue: mpsc::Receiver<Job>) {
    let (mut jobs, mut appends, mut replies) = (Vec::new(), Vec::new(), Vec::new());
    while queue.blocking_recv_many(&mut jobs, MAX_WAITING_APPENDS) > 0 {
        for job in jobs.drain(..) {
            match job {
                Job::Append(append, reply) => {
                    appends.push(append);
                    replies.push(reply);
                }
                Job::Other(query) => query(&mut file),
            }
        }
        if appends.is_empty() {
            continue;
        }
        let outcomes = file.run(|connection| writes::append_all(connection, &appends));
        let outcomes = outcomes.unwrap_or_else(|error| vec![Err(error); appends.len()]);
        for (reply, outcome) in replies.drain(..).zip(outcomes) {
            let _ = reply.send(outcome);
        }
        appends.clear();
    }
    // Closing writes to the file too.
    let _ = file.confirm();
}
