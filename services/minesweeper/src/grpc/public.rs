//! The RPCs of `MinesweeperService`.
//!
//! Laying mines and working out a hint are too heavy for the game's lock. Each reads the game,
//! computes in the pool, and only then sends its command. If the computing fails, the command is
//! sent all the same, because a wrong token or a repeated request must get its own answer.

use std::mem;

use tonic::{Request, Response, Status};
use umpire_kit::{Caller, Snapshot, Token, Updates, Watch, command, error};
use umpire_proto::minesweeper::v1::{self as api, minesweeper_service_server::MinesweeperService};

use super::{Minesweeper, requests};
use crate::{
    rules::{TimedSession, View},
    stored, view,
};

#[tonic::async_trait]
impl MinesweeperService for Minesweeper {
    async fn create_session(
        &self,
        request: Request<api::CreateSessionRequest>,
    ) -> tonic::Result<Response<api::CreateSessionResponse>> {
        let request = request.into_inner();
        let token = Token::brought_or_random(&request.token)?;
        let event = requests::creation(&request)?;
        let session = self
            .journal
            .create(&token, &request, event, view::whole)
            .await?;
        Ok(Response::new(api::CreateSessionResponse {
            session: Some(session),
            token: token.reveal().to_owned(),
        }))
    }

    async fn reveal(
        &self,
        mut request: Request<api::RevealRequest>,
    ) -> tonic::Result<Response<api::RevealResponse>> {
        let changes_only = mem::take(&mut request.get_mut().changes_only);
        let (command, request) = command!(request, session_id);
        let at = requests::position(request.x, request.y);
        let at = self.token_first(&command, at).await?;

        let unlaid = self.peek(&command, TimedSession::unlaid).await?;
        let layout = match unlaid {
            Some((setup, seed)) => Some(self.lay(setup, seed, at).await),
            None => None,
        };
        let decide = |game: &Snapshot<TimedSession>| {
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

    async fn chord(
        &self,
        mut request: Request<api::ChordRequest>,
    ) -> tonic::Result<Response<api::ChordResponse>> {
        let changes_only = mem::take(&mut request.get_mut().changes_only);
        let (command, request) = command!(request, session_id);
        let at = requests::position(request.x, request.y);
        let at = self.token_first(&command, at).await?;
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
    ) -> tonic::Result<Response<api::SetFlagResponse>> {
        let changes_only = mem::take(&mut request.get_mut().changes_only);
        let (command, request) = command!(request, session_id);
        let at = requests::position(request.x, request.y);
        let at = self.token_first(&command, at).await?;
        let played = self.play(command, changes_only, |game| {
            let event = game.session.set_flag(at, request.flagged)?;
            Ok(event.map(|event| stored::event(event, None)))
        });
        let (session, changes) = played.await?;
        Ok(Response::new(api::SetFlagResponse { session, changes }))
    }

    async fn get_hint(
        &self,
        request: Request<api::GetHintRequest>,
    ) -> tonic::Result<Response<api::GetHintResponse>> {
        let (command, request) = command!(request, session_id);
        let area = request.area.map(requests::area).transpose();
        let area = self.token_first(&command, area).await?;
        let area_of = |view: &View| area.unwrap_or_else(|| view.setup().size().whole());

        let playing = |game: &TimedSession| {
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
        let decide = |game: &Snapshot<TimedSession>| {
            let event = game.session.use_hint()?;
            match &early {
                Some(Err(failure)) => Err(failure.clone()),
                _ => Ok(Some(stored::event(event, None))),
            }
        };
        let counted =
            |game: &Snapshot<TimedSession>, _| (view::summary(game), game.session.view().clone());
        let (session, now) = self.journal.command(command, decide, counted).await?;

        // After a repeat, or a move that came in between, the reply is about another position.
        let area = area_of(&now);
        let hint = match early {
            Some(Ok(hint)) if seen.as_ref() == Some(&now) => hint,
            _ => self.hint(now, area).await?,
        };
        Ok(Response::new(view::hint(hint, area, session)))
    }

    async fn delete_session(
        &self,
        request: Request<api::DeleteSessionRequest>,
    ) -> tonic::Result<Response<api::DeleteSessionResponse>> {
        let (id, caller) = (&request.get_ref().session_id, Caller::of(&request));
        self.journal.delete(id, caller, |_| Ok(())).await?;
        Ok(Response::new(api::DeleteSessionResponse {}))
    }

    async fn get_session(
        &self,
        request: Request<api::GetSessionRequest>,
    ) -> tonic::Result<Response<api::GetSessionResponse>> {
        let session = self
            .journal
            .read(&request.get_ref().session_id, view::whole)
            .await?;
        Ok(Response::new(api::GetSessionResponse {
            session: Some(session),
        }))
    }

    type WatchSessionStream = Updates<api::WatchSessionResponse>;

    async fn watch_session(
        &self,
        request: Request<api::WatchSessionRequest>,
    ) -> tonic::Result<Response<Self::WatchSessionStream>> {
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
        let first = |game: &Snapshot<TimedSession>| api::WatchSessionResponse {
            session: Some(view::whole(game)),
            ..view::update(game)
        };
        Ok(Response::new(
            self.journal.watch(watch, first, Clone::clone).await?,
        ))
    }
}
