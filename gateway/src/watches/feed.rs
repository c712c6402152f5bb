//! The shared streams, each kept for as long as someone watches.

use std::{collections::HashMap, sync::Arc};

use bytes::Bytes;
use futures::StreamExt;
use parking_lot::Mutex;
use tokio::sync::watch;
use tonic::Status;

use super::{Subject, history::History};

/// A watcher's hold on a shared stream.
pub(super) type Feed = watch::Receiver<History>;

/// A method's index, and the request.
type Key = (usize, Bytes);

#[derive(Clone, Default)]
pub(super) struct Feeds(Arc<Mutex<HashMap<Key, watch::Sender<History>>>>);

impl Feeds {
    /// Starts the stream if nobody is watching yet.
    pub(super) fn subscribe(&self, subject: &Subject) -> Feed {
        let mut feeds = self.0.lock();
        let history = feeds.entry(key(subject)).or_insert_with(|| {
            let history = watch::Sender::default();
            tokio::spawn(self.clone().run(subject.clone(), history.clone()));
            history
        });
        history.subscribe()
    }

    async fn run(self, subject: Subject, history: watch::Sender<History>) {
        let (key, open) = (key(&subject), metrics::gauge!("umpire_shared_watches"));
        open.increment(1);
        tokio::select! {
            () = self.remove_when_deserted(&key, &history) => {}
            outcome = record(&subject, &history) => {
                self.0.lock().remove(&key);
                history.send_modify(|history| history.end(outcome));
            }
        }
        open.decrement(1);
    }

    async fn remove_when_deserted(&self, key: &Key, history: &watch::Sender<History>) {
        loop {
            history.closed().await;
            // Watchers subscribe under this lock, so none can slip in between test and removal.
            let mut feeds = self.0.lock();
            if history.is_closed() {
                feeds.remove(key);
                return;
            }
        }
    }
}

fn key(subject: &Subject) -> Key {
    (subject.method.index(), subject.request.clone())
}

/// Never waits for a watcher, so the service is always drained.
async fn record(subject: &Subject, history: &watch::Sender<History>) -> Result<(), Status> {
    let mut messages = subject.open(None).await?;
    while let Some(message) = messages.next().await.transpose()? {
        let version = subject.version(&message);
        history.send_modify(|history| history.push(version, &message));
    }
    Ok(())
}
