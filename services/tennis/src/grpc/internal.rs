//! `umpire.tennis.internal.v1.DrawMatchService`, which only the coordinator can call.

use std::{
    collections::HashSet,
    time::{Duration, Instant},
};

use async_stream::try_stream;
use tonic::{Code, Request, Response, Status};
use umpire_kit::{Caller, Changed, Journal, Snapshot, Token, Updates, driven, error};
use umpire_proto::tennis::{
    internal::v1::{draw_match_service_server::DrawMatchService, *},
    v1::CreateMatchRequest,
};

use super::{current, lists, requests, run};
use crate::rules::{Command, Match, Reissue};

const MOST_IDS: usize = 256;
/// How long a watch remembers that a match is in no draw, to spare reading it after every point.
const SKIP_PERIOD: Duration = Duration::from_secs(1);

pub(crate) struct DrawMatches {
    pub matches: Journal<Match>,
}

#[tonic::async_trait]
impl DrawMatchService for DrawMatches {
    type WatchDrawMatchesStream = Updates<WatchDrawMatchesResponse>;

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
        let event = requests::creation(&request, Some(draw_id))?;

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
        let scoreboard = Some(self.matches.read(&id, current).await?);
        Ok(Response::new(CreateDrawMatchResponse { scoreboard }))
    }

    async fn void_draw_match(
        &self,
        request: Request<VoidDrawMatchRequest>,
    ) -> tonic::Result<Response<VoidDrawMatchResponse>> {
        let request = request.into_inner();
        let envelope = envelope(&request.match_id, request.expected_version, &request);
        let scoreboard = match run(&self.matches, envelope, Ok(Command::Void)).await {
            Err(stale) if stale.code() == Code::Aborted => {
                let board = self.matches.read(&request.match_id, current).await?;
                Some(board.voided.then_some(board).ok_or(stale)?)
            }
            voided => voided?,
        };
        Ok(Response::new(VoidDrawMatchResponse { scoreboard }))
    }

    async fn relabel_draw_match(
        &self,
        request: Request<RelabelDrawMatchRequest>,
    ) -> tonic::Result<Response<RelabelDrawMatchResponse>> {
        let request = request.into_inner();
        let command = requests::labels(&request.players, &request.title, &request.court)
            .map(Command::Relabel);
        let scoreboard = run(
            &self.matches,
            envelope(&request.match_id, None, &request),
            command,
        )
        .await?;
        Ok(Response::new(RelabelDrawMatchResponse { scoreboard }))
    }

    async fn overrule_draw_match(
        &self,
        request: Request<OverruleDrawMatchRequest>,
    ) -> tonic::Result<Response<OverruleDrawMatchResponse>> {
        let request = request.into_inner();
        let envelope = envelope(&request.match_id, None, &request);
        let command = Command::Overrule(request.overruled);
        let scoreboard = run(&self.matches, envelope, Ok(command)).await?;
        Ok(Response::new(OverruleDrawMatchResponse { scoreboard }))
    }

    async fn reissue_draw_match_token(
        &self,
        request: Request<ReissueDrawMatchTokenRequest>,
    ) -> tonic::Result<Response<ReissueDrawMatchTokenResponse>> {
        let request = request.into_inner();
        if request.token.is_empty() || request.reissues == 0 {
            return Err(error::invalid("token", "and reissues are both needed"));
        }
        let command = Command::Reissue(Reissue {
            nth: request.reissues,
            token: Token::brought_or_random(&request.token)?.hash(),
        });
        let envelope = envelope(&request.match_id, None, &request);
        let scoreboard = run(&self.matches, envelope, Ok(command)).await?;
        Ok(Response::new(ReissueDrawMatchTokenResponse { scoreboard }))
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
        let scoreboards = lists::scoreboards(&self.matches, ids).await?;
        Ok(Response::new(GetDrawMatchesResponse { scoreboards }))
    }

    async fn watch_draw_matches(
        &self,
        _: Request<WatchDrawMatchesRequest>,
    ) -> tonic::Result<Response<Self::WatchDrawMatchesStream>> {
        Ok(Response::new(changes_in_draws(self.matches.clone())))
    }
}

/// These commands are safe to repeat by their nature, so they need no `request_id`.
fn envelope(
    id: &str,
    expected_version: Option<u32>,
    request: &impl prost::Name,
) -> umpire_kit::Command {
    umpire_kit::Command::new(
        Caller::Internal,
        id.to_owned(),
        String::new(),
        expected_version,
        request,
    )
}

fn changes_in_draws(matches: Journal<Match>) -> Updates<WatchDrawMatchesResponse> {
    let changes = matches.changes();
    driven(try_stream! {
        yield WatchDrawMatchesResponse::default();
        let (mut in_no_draw, mut since) = (HashSet::new(), Instant::now());
        for await changed in changes {
            let Changed::Game(id) = changed? else {
                yield WatchDrawMatchesResponse::default();
                continue;
            };
            if since.elapsed() > SKIP_PERIOD {
                (in_no_draw, since) = (HashSet::new(), Instant::now());
            }
            if in_no_draw.contains(&id) {
                continue;
            }
            match matches.read(&id, |game| game.draw_id().map(|_| current(game))).await {
                Ok(None) => {
                    in_no_draw.insert(id);
                }
                Ok(scoreboard) => yield WatchDrawMatchesResponse { scoreboard },
                Err(status) if lists::is_gone_or_damaged(&status) => {}
                Err(status) => Err::<(), Status>(status)?,
            }
        }
    })
}
