//! Creating, listing and deleting games.

use prost::{Message, Name};
use tonic::{Code, Status};
use umpire_core::{Caller, Token, error};
use umpire_proto::kit::stored::v1::{Entry, entry::Change};
use umpire_store::{Cursor, Head, Listed, StoreError};

use crate::{
    Game, Journal, Snapshot,
    cache::Locked,
    command::{MAX_ATTEMPTS, contended, hash_of},
    driven::panicked,
    entry, failed, is_id,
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
            ..first_entry(&event)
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
        (self.begin(&number.to_string(), &first_entry(&event))).await?;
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
    /// with `NOT_FOUND`.
    pub async fn delete(
        &self,
        id: &str,
        caller: Caller,
        check: impl Fn(&Snapshot<G>) -> Result<(), Status>,
    ) -> Result<(), Status> {
        for _ in 0..MAX_ATTEMPTS {
            let slot = self.load(id, true).await?;
            let log = slot.loaded()?;
            let actor = log.game.actor(caller);
            if !actor.is_in_charge() {
                return Err(actor.refused(G::NOUN));
            }
            check(&log.game)?;
            let head = Head {
                game: id.to_owned(),
                created: log.created,
                length: log.length,
            };
            if self.remove(slot, head).await? {
                return Ok(());
            }
        }
        Err(contended::<G>(id))
    }

    /// Deletes a game, or says `false` if it has gone on from `head`. Like a commit it keeps the
    /// lock to the end even if the caller hangs up, so that nobody caches the game meanwhile.
    pub(crate) async fn remove(&self, mut slot: Locked<G>, head: Head) -> Result<bool, Status> {
        let journal = self.clone();
        let remove = tokio::spawn(async move {
            // Unloaded first, so that whatever happens next, the store is asked again.
            slot.log = None;
            match journal.0.store.delete(head).await {
                Ok(()) => {
                    slot.forget();
                    journal.announce(&slot.id);
                    Ok(true)
                }
                Err(StoreError::Conflict) => Ok(false),
                Err(error) => Err(failed::<G>(&error)),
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
            let loaded = slot.refresh(&*self.0.store).await;
            loaded.map_err(|status| match status.code() {
                Code::NotFound => error::unavailable("another call got in the way: try again"),
                _ => status,
            })?;
        }
        Ok(slot)
    }
}

fn first_entry(event: &impl Message) -> Entry {
    Entry {
        change: Some(Change::Event(event.encode_to_vec())),
        ..Entry::default()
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
