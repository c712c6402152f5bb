//! `umpire.tennis.internal.v1.DrawMatchService`, which only the coordinator can call.

use std::time::Duration;

use futures::stream;
use tokio_util::sync::CancellationToken;
use tonic::{Code, Request, Response, Status};
use umpire_kit::{Caller, Journal, Snapshot, Token, Updates, error, until_shutdown};
use umpire_proto::tennis::{
    internal::v1::{draw_match_service_server::DrawMatchService, *},
    stored::v1::MatchEvent,
    v1::{CreateMatchRequest, Scoreboard},
};

use super::{changes, current, idle, lists, refusals, requests};
use crate::{
    rules::{Command, DrawEvent, Fixture, Match, Reissue},
    stored::encode,
    view,
};

const MOST_IDS: usize = 256;

#[derive(Clone)]
pub(crate) struct DrawMatches {
    pub matches: Journal<Match>,
    pub retention: Option<Duration>,
    pub shutdown: CancellationToken,
}

/// A match as every reply gives it.
type Described = (Option<Scoreboard>, Option<Record>);

/// What a draw asks of its match.
enum Asked {
    Command(Command),
    Event(DrawEvent),
}

impl DrawMatches {
    fn describe(&self, game: &Snapshot<Match>) -> Described {
        let record = view::record(game, self.retention);
        (Some(current(game)), Some(record))
    }

    /// These commands are safe to repeat by their nature, so they need no `request_id`.
    async fn run(
        &self,
        id: String,
        expected_version: Option<u32>,
        draw_version: u32,
        asked: Asked,
    ) -> Result<Described, Status> {
        let envelope =
            umpire_kit::Command::new(Caller::Internal, id, String::new(), expected_version, &());
        let decide = |game: &Snapshot<Match>| {
            let event = match &asked {
                Asked::Command(command) => {
                    let event = game.decide(command.clone()).map_err(refusals::status)?;
                    event.map(encode::event)
                }
                Asked::Event(event) => {
                    (game.is_changed_by(event)).then(|| encode::draw_event(event.clone()))
                }
            };
            Ok(event.map(|event| MatchEvent {
                draw_version,
                ..event
            }))
        };
        let reply = |game: &Snapshot<Match>, _| self.describe(game);
        self.matches.command(envelope, decide, reply).await
    }
}

#[tonic::async_trait]
impl DrawMatchService for DrawMatches {
    type WatchDrawMatchesStream = Updates<WatchDrawMatchesResponse>;
    type WatchIdleDrawMatchesStream = Updates<WatchIdleDrawMatchesResponse>;

    async fn create_draw_match(
        &self,
        request: Request<CreateDrawMatchRequest>,
    ) -> tonic::Result<Response<CreateDrawMatchResponse>> {
        let CreateDrawMatchRequest {
            token,
            players,
            format,
            title,
            court,
            draw_id,
            draw_match: number,
            entrants,
        } = request.into_inner();
        for (field, value) in [("token", &token), ("draw_id", &draw_id)] {
            if value.is_empty() {
                return Err(error::invalid(field, "is missing"));
            }
        }
        let token = Token::brought_or_random(&token)?;
        let id = token.hash().game_id();
        let request = CreateMatchRequest {
            players,
            format,
            title,
            court,
            ..Default::default()
        };
        let event = requests::creation(&request, Some(draw_id), Fixture { number, entrants })?;

        // A repeat may bring newer labels, so the journal is given an empty request to compare, and
        // only the token decides whether this match exists already.
        let same_request = CreateDrawMatchRequest::default();
        let create = || {
            self.matches
                .create(&token, &same_request, event.clone(), |_| ())
        };
        match create().await {
            // Someone who learnt the token early has used it in CreateMatch. The draw's match needs
            // that id, so theirs is deleted.
            Err(status) if status.code() == Code::AlreadyExists => {
                let unless_replaced = |game: &Snapshot<Match>| match game.draw_id() {
                    Some(_) => Err(error::unavailable("another call got in the way: try again")),
                    None => Ok(()),
                };
                self.matches
                    .delete(&id, Caller::Internal, unless_replaced)
                    .await?;
                create().await?;
            }
            created => created?,
        }
        let (scoreboard, record) = self.matches.read(&id, |game| self.describe(game)).await?;
        Ok(Response::new(CreateDrawMatchResponse {
            scoreboard,
            record,
        }))
    }

    async fn void_draw_match(
        &self,
        request: Request<VoidDrawMatchRequest>,
    ) -> tonic::Result<Response<VoidDrawMatchResponse>> {
        let VoidDrawMatchRequest {
            match_id,
            expected_version,
            draw_version,
        } = request.into_inner();
        let asked = Asked::Command(Command::Void);
        let voided = self.run(match_id.clone(), expected_version, draw_version, asked);
        let (scoreboard, record) = match voided.await {
            Err(stale) if stale.code() == Code::Aborted => {
                let if_void =
                    |game: &Snapshot<Match>| game.is_voided().then(|| self.describe(game));
                self.matches.read(&match_id, if_void).await?.ok_or(stale)?
            }
            voided => voided?,
        };
        Ok(Response::new(VoidDrawMatchResponse { scoreboard, record }))
    }

    async fn relabel_draw_match(
        &self,
        request: Request<RelabelDrawMatchRequest>,
    ) -> tonic::Result<Response<RelabelDrawMatchResponse>> {
        let request = request.into_inner();
        let labels = requests::labels(&request.players, &request.title, &request.court)?;
        let asked = Asked::Command(Command::Relabel(labels));
        let (scoreboard, record) = self.run(request.match_id, None, 0, asked).await?;
        Ok(Response::new(RelabelDrawMatchResponse {
            scoreboard,
            record,
        }))
    }

    async fn overrule_draw_match(
        &self,
        request: Request<OverruleDrawMatchRequest>,
    ) -> tonic::Result<Response<OverruleDrawMatchResponse>> {
        let request = request.into_inner();
        let asked = Asked::Event(requests::overruling(&request)?);
        let overruled = self.run(request.match_id, None, request.draw_version, asked);
        let (scoreboard, record) = overruled.await?;
        Ok(Response::new(OverruleDrawMatchResponse {
            scoreboard,
            record,
        }))
    }

    async fn reissue_draw_match_token(
        &self,
        request: Request<ReissueDrawMatchTokenRequest>,
    ) -> tonic::Result<Response<ReissueDrawMatchTokenResponse>> {
        let request = request.into_inner();
        if request.token.is_empty() || request.reissues == 0 {
            return Err(error::invalid("token", "and reissues are both needed"));
        }
        let asked = Asked::Command(Command::Reissue(Reissue {
            nth: request.reissues,
            token: Token::brought_or_random(&request.token)?.hash(),
        }));
        let (scoreboard, record) = self.run(request.match_id, None, 0, asked).await?;
        Ok(Response::new(ReissueDrawMatchTokenResponse {
            scoreboard,
            record,
        }))
    }

    async fn announce_to_draw_match(
        &self,
        request: Request<AnnounceToDrawMatchRequest>,
    ) -> tonic::Result<Response<AnnounceToDrawMatchResponse>> {
        let request = request.into_inner();
        let id = request.match_id.clone();
        let asked = Asked::Event(DrawEvent::Announced(requests::bulletin(request)));
        let (scoreboard, record) = self.run(id, None, 0, asked).await?;
        Ok(Response::new(AnnounceToDrawMatchResponse {
            scoreboard,
            record,
        }))
    }

    async fn delete_draw_match(
        &self,
        request: Request<DeleteDrawMatchRequest>,
    ) -> tonic::Result<Response<DeleteDrawMatchResponse>> {
        let deleted =
            self.matches
                .delete(&request.get_ref().match_id, Caller::Internal, |_| Ok(()));
        match deleted.await {
            Err(status) if status.code() != Code::NotFound => Err(status),
            _ => Ok(Response::new(DeleteDrawMatchResponse {})),
        }
    }

    async fn get_draw_matches(
        &self,
        request: Request<GetDrawMatchesRequest>,
    ) -> tonic::Result<Response<GetDrawMatchesResponse>> {
        let ids = request.into_inner().match_ids;
        if ids.len() > MOST_IDS {
            return Err(error::invalid(
                "match_ids",
                format_args!("takes up to {MOST_IDS} ids"),
            ));
        }
        let look = |game: &Snapshot<Match>| (current(game), view::record(game, self.retention));
        let (found, damaged_match_ids) = lists::read_each(&self.matches, ids, look).await?;
        let (scoreboards, records) = found.into_iter().unzip();
        Ok(Response::new(GetDrawMatchesResponse {
            scoreboards,
            records,
            damaged_match_ids,
        }))
    }

    async fn watch_draw_matches(
        &self,
        _: Request<WatchDrawMatchesRequest>,
    ) -> tonic::Result<Response<Self::WatchDrawMatchesStream>> {
        Ok(Response::new(changes::watch(
            self.matches.clone(),
            self.retention,
        )))
    }

    async fn watch_idle_draw_matches(
        &self,
        _: Request<WatchIdleDrawMatchesRequest>,
    ) -> tonic::Result<Response<Self::WatchIdleDrawMatchesStream>> {
        let idle = match self.retention {
            Some(retention) => idle::watch(self.matches.clone(), retention),
            None => Box::pin(stream::pending()),
        };
        Ok(Response::new(until_shutdown(self.shutdown.clone(), idle)))
    }
}
