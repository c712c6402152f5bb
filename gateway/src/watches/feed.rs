//! The shared streams, each kept for as long as someone watches.

use std::{collections::HashMap, sync::Arc};

use bytes::Bytes;
use futures::StreamExt;
use parking_lot::Mutex;
use tokio::sync::watch;
use tonic::Status;

use super::{history::History, topic::Topic};

/// A watcher's subscription to a shared stream.
pub(super) type Feed = watch::Receiver<History>;

/// A method's index, and the request.
type Key = (usize, Bytes);

#[derive(Clone, Default)]
pub(super) struct Feeds(Arc<Mutex<HashMap<Key, watch::Sender<History>>>>);

impl Feeds {
    /// Starts the stream if nobody is watching yet.
    pub(super) fn subscribe(&self, topic: &Topic) -> Feed {
        let mut feeds = self.0.lock();
        let history = feeds.entry(key(topic)).or_insert_with(|| {
            let history = watch::Sender::default();
            tokio::spawn(self.clone().run(topic.clone(), history.clone()));
            history
        });
        history.subscribe()
    }

    async fn run(self, topic: Topic, history: watch::Sender<History>) {
        let (key, open) = (key(&topic), metrics::gauge!("umpire_shared_watches"));
        open.increment(1);
        tokio::select! {
            () = self.remove_when_unwatched(&key, &history) => {}
            outcome = record(&topic, &history) => {
                self.0.lock().remove(&key);
                history.send_modify(|history| history.end(outcome));
            }
        }
        open.decrement(1);
    }

    async fn remove_when_unwatched(&self, key: &Key, history: &watch::Sender<History>) {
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

fn key(topic: &Topic) -> Key {
    (topic.method.index(), topic.request.clone())
}

/// Copies the service's stream into the history. It never waits for a watcher, so a slow one
/// holds back nobody else.
async fn record(topic: &Topic, history: &watch::Sender<History>) -> Result<(), Status> {
    let mut messages = topic.open(None).await?;
    while let Some(message) = messages.next().await.transpose()? {
        let version = topic.version(&message);
        history.send_modify(|history| history.push(version, &message));
    }
    Ok(())
}
