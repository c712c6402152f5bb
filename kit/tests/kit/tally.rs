//! The smallest whole game: a running total, over at 1,000.

use std::time::SystemTime;

use tonic::Status;
use umpire_kit::{Caller, Command, Damage, Game, Journal, Snapshot, Token, Updates, Watch, error};

pub(crate) struct Tally(pub u32);

/// A version and its total.
pub(crate) type Seen = (u32, u32);

impl Game for Tally {
    const KIND: &'static str = "tally";
    const NOUN: &'static str = "tally";
    const MAX_EVENTS: u32 = 700;

    // prost encodes a bare `u32` as a message; a real game has a .proto of its own.
    type Event = u32;
    type Update = Seen;

    fn start(first: u32, _: SystemTime) -> Result<Self, Damage> {
        Ok(Self(first))
    }

    fn apply(&mut self, added: u32, _: SystemTime) -> Result<(), Damage> {
        self.0 = self.0.checked_add(added).ok_or("the total overflows")?;
        Ok(())
    }

    fn update(tally: &Snapshot<Self>) -> Seen {
        (tally.version(), tally.0)
    }

    fn is_finished(&self) -> bool {
        self.0 >= 1000
    }
}

/// A tally, as its owner calls it.
#[derive(Clone)]
pub(crate) struct Owner {
    pub journal: Journal<Tally>,
    pub id: String,
    pub token: Token,
}

impl Owner {
    pub(crate) async fn create(journal: &Journal<Tally>) -> Self {
        let token = Token::random();
        let id = journal.create(&token, &0_u32, 0, |tally| tally.id().to_owned());
        Self {
            id: id.await.expect("it is created"),
            journal: journal.clone(),
            token,
        }
    }

    pub(crate) fn through(&self, journal: &Journal<Tally>) -> Self {
        Self {
            journal: journal.clone(),
            ..self.clone()
        }
    }

    pub(crate) fn caller(&self) -> Caller {
        Caller::Bearer(self.token.hash())
    }

    pub(crate) async fn add(&self, amount: u32) -> Result<Seen, Status> {
        self.send(amount, "", None).await
    }

    pub(crate) async fn send(
        &self,
        amount: u32,
        request_id: &str,
        expected: Option<u32>,
    ) -> Result<Seen, Status> {
        let id = self.id.clone();
        let command = Command::new(self.caller(), id, request_id.into(), expected, &amount);
        let decide = |tally: &Snapshot<Tally>| {
            if tally.is_finished() {
                return Err(error::forbidden("OVER", "the tally is over"));
            }
            Ok((amount > 0).then_some(amount))
        };
        (self
            .journal
            .command(command, decide, |tally, _| **tally.update()))
        .await
    }

    pub(crate) async fn read(&self) -> Result<Seen, Status> {
        self.journal.read(&self.id, Tally::update).await
    }

    pub(crate) async fn watch(
        &self,
        after_version: Option<u32>,
        until_finished: bool,
    ) -> Result<Updates<Seen>, Status> {
        let watch = Watch {
            id: self.id.clone(),
            after_version,
            until_finished,
        };
        self.journal.watch(watch, Tally::update, |seen| *seen).await
    }
}
