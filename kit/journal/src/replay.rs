//! Rebuilds a game's past versions from the store, apart from the cached game.

use std::{sync::Arc, vec};

use tonic::Status;
use umpire_store::{Micros, Record, Store};

use crate::{
    Game, Snapshot,
    driven::in_task,
    failed,
    log::{Log, damaged},
    not_found,
};

pub(crate) struct Replay<G: Game> {
    store: Arc<dyn Store>,
    id: String,
    created: Micros,
    log: Option<Log<G>>,
    unread: vec::IntoIter<Record>,
}

impl<G: Game> Replay<G> {
    pub(crate) fn new(store: Arc<dyn Store>, id: &str, created: Micros) -> Self {
        Self {
            store,
            id: id.to_owned(),
            created,
            log: None,
            unread: vec::IntoIter::default(),
        }
    }

    /// Goes forward to `version`, which must have been committed.
    pub(crate) async fn at(&mut self, version: u32) -> Result<&Snapshot<G>, Status> {
        while (self.log.as_ref()).is_none_or(|log| log.game.version < version) {
            let record = self.next_record().await?;
            Log::fold(&mut self.log, &self.id, &record)?;
            tokio::task::coop::consume_budget().await;
        }
        Ok(&self.log.as_ref().expect("the loop ends with a log").game)
    }

    async fn next_record(&mut self) -> Result<Record, Status> {
        if let Some(record) = self.unread.next() {
            return Ok(record);
        }
        let from = self.log.as_ref().map_or(0, |log| log.length);
        let (store, id) = (self.store.clone(), self.id.clone());
        let read =
            async move { (store.read(&id, from).await).map_err(|error| failed::<G>(&error)) };
        let page = (in_task(read).await?)
            .filter(|page| page.created == self.created)
            .ok_or_else(|| not_found::<G>(&self.id))?;
        self.unread = page.records.into_iter();
        (self.unread.next()).ok_or_else(|| damaged::<G>(&self.id, from, &"it is missing".into()))
    }
}
