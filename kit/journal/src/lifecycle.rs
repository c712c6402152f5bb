//! Creating, listing and deleting games.

use prost::Name;
use tonic::{Code, Status};
use umpire_core::{Caller, Token, error};
use umpire_proto::kit::stored::v1::Entry;
use umpire_store::{Cursor, Error, Head, Listed};

use crate::{
    Game, Journal, Snapshot,
    cache::Locked,
    command::{MAX_ATTEMPTS, hash_of},
    driven::panicked,
    entry,
    errors::{contended, failed, failed_at},
    is_id,
    log::End,
};

/// One page of the catalogue.
#[derive(Clone, Debug)]
pub struct Page {
    /// The games, newest first.
    pub games: Vec<Listed>,
    /// Where the next page starts; empty after the last.
    pub next_page_token: String,
}

impl<G: Game> Journal<G> {
    /// Creates the game that `token` owns, with `event` as its first.
    ///
    /// If this token and this `request` have created it already, `event` is ignored and `reply`
    /// is given the game as it was then.
    pub async fn create<R>(
        &self,
        token: &Token,
        request: &impl Name,
        event: G::Event,
        reply: impl FnOnce(&Snapshot<G>) -> R,
    ) -> Result<R, Status> {
        let owner = token.hash();
        let first = Entry {
            actor: owner.as_bytes().to_vec(),
            command_hash: hash_of(request).to_vec(),
            ..entry::event::<G>(&event)
        };
        let slot = self.begin(&owner.game_id(), &first).await?;
        if slot.loaded()?.origin != (Some(owner), first.command_hash) {
            let noun = G::NOUN;
            let message = format_args!("this token has created a different {noun}: use a new one");
            return Err(error::plain(Code::AlreadyExists, "TOKEN_USED", message));
        }
        self.reply_at(slot, 1, reply).await
    }

    /// Creates a game that nobody owns, and returns its number: 0, then 1, and so on. Its id is
    /// that number in decimal.
    pub async fn create_numbered(&self, event: G::Event) -> Result<u32, Status> {
        let number = self.0.store.count(1).await;
        let number = number.map_err(|error| failed::<G>(&error))?;
        (self.begin(&number.to_string(), &entry::event::<G>(&event))).await?;
        Ok(number)
    }

    /// Up to `page_size` games, with this `status` or with any, from the `page_token` on.
    pub async fn list(
        &self,
        status: Option<u8>,
        page_size: usize,
        page_token: &str,
    ) -> Result<Page, Status> {
        let problem = "must be empty, or the next_page_token of the page before";
        let cursor = cursor(page_token).ok_or_else(|| error::invalid("page_token", problem))?;
        let games = self.0.store.list(status, &cursor, page_size + 1).await;
        let mut games = games.map_err(|error| failed::<G>(&error))?;
        let more = games.len() > page_size;
        games.truncate(page_size);
        let last = games.last().filter(|_| more).map(Listed::cursor);
        Ok(Page {
            next_page_token: last.map_or_else(String::new, |g| format!("{}-{}", g.created, g.id)),
            games,
        })
    }

    /// Deletes a game for its owner or the coordinator, unless `check` refuses. Its watches end
    /// with `NOT_FOUND`. A damaged game has no owner that can be told, so only the coordinator may.
    pub async fn delete(
        &self,
        id: &str,
        caller: Caller,
        check: impl Fn(&Snapshot<G>) -> Result<(), Status>,
    ) -> Result<(), Status> {
        for _ in 0..MAX_ATTEMPTS {
            let mut slot = self.lock(id).await?;
            match self.catch_up(&mut slot, true).await {
                Err(status) if status.code() == Code::DataLoss && caller == Caller::Internal => {
                    return self.remove(slot, None).await.map(drop);
                }
                loaded => loaded?,
            }
            let log = slot.loaded()?;
            let actor = log.game.actor(caller);
            if !actor.is_in_charge() {
                return Err(actor.refused(G::NOUN));
            }
            check(&log.game)?;
            let end = log.end;
            if self.remove(slot, Some(end)).await? {
                return Ok(());
            }
        }
        Err(contended::<G>(id))
    }

    /// Deletes a game, or says `false` if it has gone on from `end`. Like a commit it keeps the
    /// lock to the end even if the caller hangs up, so that nobody caches the game meanwhile.
    pub(crate) async fn remove(
        &self,
        mut slot: Locked<G>,
        end: Option<End>,
    ) -> Result<bool, Status> {
        let journal = self.clone();
        let remove = tokio::spawn(async move {
            // Unloaded first, so that whatever happens next, the store is asked again.
            slot.log = None;
            let (store, game) = (&journal.0.store, slot.id.clone());
            let deleted = match end {
                Some(End {
                    created,
                    length,
                    last,
                }) => {
                    store
                        .delete(Head {
                            game,
                            created,
                            length,
                            last,
                        })
                        .await
                }
                None => store.erase(&game).await,
            };
            match deleted {
                Ok(()) => {
                    slot.forget();
                    journal.announce(&slot.id);
                    Ok(true)
                }
                Err(Error::Conflict) => Ok(false),
                Err(error) => Err(failed_at::<G>(&slot.id, &error)),
            }
        });
        remove.await.map_err(panicked)?
    }

    /// Commits `first` unless the game exists, and returns its loaded slot either way.
    async fn begin(&self, id: &str, first: &Entry) -> Result<Locked<G>, Status> {
        let mut slot = self.lock(id).await?;
        slot.log = None;
        let (mut slot, created) = self.commit(slot, entry::record(0, first)).await?;
        if !created {
            let loaded = slot.refresh(&self.0).await;
            loaded.map_err(|status| match status.code() {
                Code::NotFound => error::unavailable("another call got in the way: try again"),
                _ => status,
            })?;
        }
        Ok(slot)
    }
}

fn cursor(page_token: &str) -> Option<Cursor> {
    if page_token.is_empty() {
        return Some(Cursor::NEWEST);
    }
    let (created, id) = page_token.split_once('-').filter(|(_, id)| is_id(id))?;
    Some(Cursor {
        created: created.parse().ok()?,
        id: id.to_owned(),
    })
}
