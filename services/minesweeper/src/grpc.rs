//! The gRPC service.
//!
//! Laying mines and working out a hint are too heavy for the game's lock. Each reads the game,
//! computes in the pool, and only then sends its command. A failure in between waits for that
//! command too, since a repeat or a wrong token has an answer of its own.

use std::mem;

use tonic::{Request, Response, Status};
use umpire_kit::{Caller, Command, Journal, Pool, Snapshot, Token, Updates, Watch, command, error};
use umpire_proto::minesweeper::{
    stored::v1::Event,
    v1::{self as api, minesweeper_service_server::MinesweeperService},
};

use crate::{
    replies, requests,
    rules::{self, Area, FirstMove, Hint, Layout, Position, Setup, View},
    stored::{self, StoredSession},
};

/// Scattering mines on this many cells is quicker than a trip to the pool, which may be busy.
const SMALL_BOARD: u32 = 10_000;

type Reply<M> = Result<Response<M>, Status>;

pub(crate) struct Minesweeper {
    journal: Journal<StoredSession>,
    pool: Pool,
}

#[tonic::async_trait]
impl MinesweeperService for Minesweeper {
    async fn create_session(
        &self,
        request: Request<api::CreateSessionRequest>,
    ) -> Reply<api::CreateSessionResponse> {
        let request = request.into_inner();
        let token = Token::brought_or_random(&request.token)?;
        let event = requests::creation(&request)?;
        let session = self
            .journal
            .create(&token, &request, event, replies::whole)
            .await?;
        Ok(Response::new(api::CreateSessionResponse {
            session: Some(session),
            token: token.reveal().to_owned(),
        }))
    }

    async fn reveal(&self, mut request: Request<api::RevealRequest>) -> Reply<api::RevealResponse> {
        let changes_only = mem::take(&mut request.get_mut().changes_only);
        let (command, request) = command!(request, session_id);
        let at = requests::position(request.x, request.y)?;

        let unlaid = self.peek(&command, StoredSession::unlaid).await?;
        let layout = match unlaid {
            Some((setup, seed)) => Some(self.lay(setup, seed, at).await),
            None => None,
        };
        let decide = |game: &Snapshot<StoredSession>| {
            let Some(event) = game.session.reveal(at)? else {
                return Ok(None);
            };
            let layout = match (game.unlaid(), &layout) {
                (None, _) => None,
                (now, Some(layout)) if now == unlaid => {
                    Some(layout.as_ref().map_err(Status::clone)?)
                }
                _ => return Err(error::unavailable("the session was replaced: try again")),
            };
            Ok(Some(stored::event(event, layout)))
        };
        let (session, changes) = self.play(command, changes_only, decide).await?;
        Ok(Response::new(api::RevealResponse { session, changes }))
    }

    async fn chord(&self, mut request: Request<api::ChordRequest>) -> Reply<api::ChordResponse> {
        let changes_only = mem::take(&mut request.get_mut().changes_only);
        let (command, request) = command!(request, session_id);
        let at = requests::position(request.x, request.y)?;
        let played = self.play(command, changes_only, |game| {
            Ok(game
                .session
                .chord(at)?
                .map(|event| stored::event(event, None)))
        });
        let (session, changes) = played.await?;
        Ok(Response::new(api::ChordResponse { session, changes }))
    }

    async fn set_flag(
        &self,
        mut request: Request<api::SetFlagRequest>,
    ) -> Reply<api::SetFlagResponse> {
        let changes_only = mem::take(&mut request.get_mut().changes_only);
        let (command, request) = command!(request, session_id);
        let at = requests::position(request.x, request.y)?;
        let played = self.play(command, changes_only, |game| {
            let event = game.session.set_flag(at, request.flagged)?;
            Ok(event.map(|event| stored::event(event, None)))
        });
        let (session, changes) = played.await?;
        Ok(Response::new(api::SetFlagResponse { session, changes }))
    }

    async fn get_hint(&self, request: Request<api::GetHintRequest>) -> Reply<api::GetHintResponse> {
        let (command, request) = command!(request, session_id);
        let area = request.area.map(requests::area).transpose()?;
        let area_of = |view: &View| area.unwrap_or_else(|| view.setup().size().whole());

        let playing = |game: &StoredSession| {
            game.session
                .use_hint()
                .ok()
                .map(|_| game.session.view().clone())
        };
        let seen = self.peek(&command, playing).await?;
        let early = match &seen {
            Some(view) => Some(self.hint(view.clone(), area_of(view)).await),
            None => None,
        };
        let decide = |game: &Snapshot<StoredSession>| {
            let event = game.session.use_hint()?;
            match &early {
                Some(Err(failure)) => Err(failure.clone()),
                _ => Ok(Some(stored::event(event, None))),
            }
        };
        let counted = |game: &Snapshot<StoredSession>, _| {
            (replies::summary(game), game.session.view().clone())
        };
        let (session, view) = self.journal.command(command, decide, counted).await?;

        // After a repeat, or a move that came in between, the reply is about another position.
        let area = area_of(&view);
        let hint = match early {
            Some(Ok(hint)) if seen.as_ref() == Some(&view) => hint,
            _ => self.hint(view, area).await?,
        };
        Ok(Response::new(replies::hint(hint, area, session)))
    }

    async fn delete_session(
        &self,
        request: Request<api::DeleteSessionRequest>,
    ) -> Reply<api::DeleteSessionResponse> {
        let (id, caller) = (&request.get_ref().session_id, Caller::of(&request));
        self.journal.delete(id, caller, |_| Ok(())).await?;
        Ok(Response::new(api::DeleteSessionResponse {}))
    }

    async fn get_session(
        &self,
        request: Request<api::GetSessionRequest>,
    ) -> Reply<api::GetSessionResponse> {
        let session = self
            .journal
            .read(&request.get_ref().session_id, replies::whole)
            .await?;
        Ok(Response::new(api::GetSessionResponse {
            session: Some(session),
        }))
    }

    type WatchSessionStream = Updates<api::WatchSessionResponse>;

    async fn watch_session(
        &self,
        request: Request<api::WatchSessionRequest>,
    ) -> Reply<Self::WatchSessionStream> {
        let api::WatchSessionRequest {
            session_id: id,
            after_version,
            until_finished,
        } = request.into_inner();
        let watch = Watch {
            id,
            after_version,
            until_finished,
        };
        let first = |game: &Snapshot<StoredSession>| api::WatchSessionResponse {
            session: Some(replies::whole(game)),
            ..replies::update(game)
        };
        Ok(Response::new(
            self.journal.watch(watch, first, Clone::clone).await?,
        ))
    }
}

impl Minesweeper {
    pub(crate) fn new(journal: Journal<StoredSession>, pool: Pool) -> Self {
        Self { journal, pool }
    }

    /// Runs a move, and gives the two fields of its reply.
    async fn play(
        &self,
        command: Command,
        changes_only: bool,
        decide: impl FnMut(&Snapshot<StoredSession>) -> Result<Option<Event>, Status>,
    ) -> Result<(Option<api::Session>, Option<api::Changes>), Status> {
        let session = if changes_only {
            replies::summary
        } else {
            replies::whole
        };
        let reply = |game: &Snapshot<StoredSession>, changed: bool| {
            (
                Some(session(game)),
                changed.then(|| replies::changes(game)).flatten(),
            )
        };
        self.journal.command(command, decide, reply).await
    }

    /// Reads what heavy work needs. Only the game's owner may cause any.
    async fn peek<T>(
        &self,
        command: &Command,
        look: impl FnOnce(&StoredSession) -> Option<T>,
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
