//! The gRPC layer, and the steps that its handlers share.

mod public;
mod refusals;
mod requests;

use tonic::Status;
use umpire_kit::{Command, Game, Journal, Pool, Snapshot};
use umpire_proto::minesweeper::{stored::v1::Event, v1 as api};

use crate::{
    rules::{self, Area, FirstMove, Hint, Layout, Position, Setup, TimedSession, View},
    view,
};

/// Scattering mines on this many cells is quicker than a trip to the pool, which may be busy.
const SMALL_BOARD: u32 = 10_000;

pub(crate) struct Minesweeper {
    journal: Journal<TimedSession>,
    pool: Pool,
}

impl Minesweeper {
    pub(crate) fn new(journal: Journal<TimedSession>, pool: Pool) -> Self {
        Self { journal, pool }
    }

    /// Passes on a parsed request. If it is bad and so is the token, the token is what is refused.
    async fn token_first<T>(
        &self,
        command: &Command,
        parsed: Result<T, Status>,
    ) -> Result<T, Status> {
        if parsed.is_err() {
            let actor = self
                .journal
                .read_as(&command.id, command.caller, |_, actor| actor)
                .await?;
            if !actor.is_in_charge() {
                return Err(actor.refused(TimedSession::NOUN));
            }
        }
        parsed
    }

    /// Runs a move, and gives the two fields of its reply.
    async fn play(
        &self,
        command: Command,
        changes_only: bool,
        decide: impl FnMut(&Snapshot<TimedSession>) -> Result<Option<Event>, Status>,
    ) -> Result<(Option<api::Session>, Option<api::Changes>), Status> {
        let session = if changes_only {
            view::summary
        } else {
            view::whole
        };
        let reply = |game: &Snapshot<TimedSession>, changed: bool| {
            (
                Some(session(game)),
                changed.then(|| view::changes(game)).flatten(),
            )
        };
        self.journal.command(command, decide, reply).await
    }

    /// Reads what heavy work needs, or nothing for a caller who is not the game's owner, so that
    /// strangers cannot keep the pool busy.
    async fn peek<T>(
        &self,
        command: &Command,
        look: impl FnOnce(&TimedSession) -> Option<T>,
    ) -> Result<Option<T>, Status> {
        let peeked = self
            .journal
            .read_as(&command.id, command.caller, |game, actor| {
                actor.is_in_charge().then(|| look(game)).flatten()
            });
        peeked.await
    }

    async fn lay(&self, setup: Setup, seed: u64, first: Position) -> Result<Layout, Status> {
        if setup.first_move() != FirstMove::NoGuess && setup.size().count() <= SMALL_BOARD {
            return Ok(setup.lay(seed, first, &|| false)?);
        }
        let laid = self
            .pool
            .run(move |cancel| setup.lay(seed, first, &|| cancel.is_cancelled()));
        Ok(laid.await??)
    }

    async fn hint(&self, view: View, area: Area) -> Result<Hint, Status> {
        area.check_for_hint(view.setup().size())?;
        let hint = self
            .pool
            .run(move |cancel| rules::hint(&view, area, &|| cancel.is_cancelled()));
        Ok(hint.await??)
    }
}
