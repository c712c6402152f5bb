//! `TennisDrawService`, for the coordinator.

use std::{collections::HashMap, mem};

use async_stream::try_stream;
use futures::{StreamExt, TryStreamExt, stream};
use tonic::{Request, Response, Status};
use umpire_kit::{Caller, Changed, Journal, Listed, Snapshot, Updates, driven, error};
use umpire_proto::draw::internal::v1::{tennis_draw_service_server::TennisDrawService, *};

use super::requests;
use crate::{
    rules::{self, Attempt, Command, Decision, Instruction, Live, Number, Outcome, Side},
    stored::{CatalogueStatus, StoredDraw},
};

/// Voiding these changes the draw, which brings the coordinator back for the rest.
const DISCARDS_PER_PLAN: usize = 1024;

pub(crate) struct TennisDraws {
    journal: Journal<StoredDraw>,
}

impl TennisDraws {
    pub(crate) fn new(journal: Journal<StoredDraw>) -> Self {
        Self { journal }
    }
}

#[tonic::async_trait]
impl TennisDrawService for TennisDraws {
    type WatchTennisDrawsStream = Updates<WatchTennisDrawsResponse>;
    type ListTennisMatchesStream = Updates<ListTennisMatchesResponse>;

    async fn watch_tennis_draws(
        &self,
        _: Request<WatchTennisDrawsRequest>,
    ) -> tonic::Result<Response<Self::WatchTennisDrawsStream>> {
        let journal = self.journal.clone();
        let mut changes = journal.changes();
        let notice = |draw_id, at_rest| WatchTennisDrawsResponse { draw_id, at_rest };
        let notices = try_stream! {
            let mut told = HashMap::new();
            for draw in listed(&journal, CatalogueStatus::TennisOn).await? {
                told.insert(draw.id.clone(), draw.listing.summary);
                yield notice(draw.id, false);
            }
            for draw in listed(&journal, CatalogueStatus::TennisAtRest).await? {
                yield notice(draw.id, true);
            }
            while let Some(changed) = changes.try_next().await? {
                if let Changed::Game(id) = changed {
                    let by_hand = journal.read(&id, |draw| draw.tennis_format.is_empty()).await;
                    if !by_hand.unwrap_or(false) {
                        yield notice(id.to_string(), false);
                    }
                    continue;
                }
                let mut before = mem::take(&mut told);
                for draw in listed(&journal, CatalogueStatus::TennisOn).await? {
                    if before.remove(&draw.id).as_ref() != Some(&draw.listing.summary) {
                        yield notice(draw.id.clone(), false);
                    }
                    told.insert(draw.id, draw.listing.summary);
                }
                for finished in before.into_keys() {
                    yield notice(finished, false);
                }
            }
        };
        Ok(Response::new(driven(notices)))
    }

    async fn get_tennis_plan(
        &self,
        request: Request<GetTennisPlanRequest>,
    ) -> tonic::Result<Response<GetTennisPlanResponse>> {
        let plan = self
            .journal
            .read(&request.get_ref().draw_id, |draw| plan(draw));
        Ok(Response::new(plan.await?))
    }

    async fn report_tennis_matches(
        &self,
        request: Request<ReportTennisMatchesRequest>,
    ) -> tonic::Result<Response<ReportTennisMatchesResponse>> {
        let (caller, request) = (Caller::of(&request), request.into_inner());
        let id = request.draw_id.clone();
        let envelope = umpire_kit::Command::new(caller, id, String::new(), None, &request);
        let sightings: Vec<_> = request
            .sightings
            .into_iter()
            .map(sighting)
            .collect::<Result<_, _>>()?;
        let decide = |draw: &Snapshot<StoredDraw>| {
            let event = draw.decide(Command::Observe(sightings.clone()))?;
            Ok(StoredDraw::change(event).filter(|_| !draw.deleted))
        };
        self.journal.command(envelope, decide, |_, _| ()).await?;
        Ok(Response::new(ReportTennisMatchesResponse {}))
    }

    async fn list_tennis_matches(
        &self,
        request: Request<ListTennisMatchesRequest>,
    ) -> tonic::Result<Response<Self::ListTennisMatchesStream>> {
        let tokens = self
            .journal
            .read(&request.get_ref().draw_id, |draw| draw.first_tokens());
        let matches = tokens.await?.map(|token| {
            let match_id = token.hash().game_id();
            Ok(ListTennisMatchesResponse { match_id })
        });
        Ok(Response::new(stream::iter(matches).boxed()))
    }

    async fn report_tennis_progress(
        &self,
        _: Request<ReportTennisProgressRequest>,
    ) -> tonic::Result<Response<ReportTennisProgressResponse>> {
        Err(Status::unimplemented(
            "ReportTennisProgress is not served yet",
        ))
    }

    async fn expire_draw(
        &self,
        _: Request<ExpireDrawRequest>,
    ) -> tonic::Result<Response<ExpireDrawResponse>> {
        Err(Status::unimplemented("ExpireDraw is not served yet"))
    }

    async fn purge_draw(
        &self,
        request: Request<PurgeDrawRequest>,
    ) -> tonic::Result<Response<PurgeDrawResponse>> {
        let check = |draw: &Snapshot<StoredDraw>| {
            let refusal = || error::forbidden("NOT_DELETED", "only its organiser deletes a draw");
            draw.deleted.then_some(()).ok_or_else(refusal)
        };
        let caller = Caller::of(&request);
        self.journal
            .delete(&request.get_ref().draw_id, caller, check)
            .await?;
        Ok(Response::new(PurgeDrawResponse {}))
    }
}

async fn listed(
    journal: &Journal<StoredDraw>,
    status: CatalogueStatus,
) -> Result<Vec<Listed>, Status> {
    let (mut draws, mut page_token) = (Vec::new(), String::new());
    loop {
        let page = journal.list(Some(status as u8), 1000, &page_token).await?;
        draws.extend(page.games);
        page_token = page.next_page_token;
        if page_token.is_empty() {
            return Ok(draws);
        }
    }
}

fn plan(draw: &StoredDraw) -> GetTennisPlanResponse {
    let tennis_match = |attempt: Attempt| {
        let token = draw.first_token(attempt);
        TennisMatch {
            attempt: attempt.0,
            match_id: token.hash().game_id(),
            token: token.reveal().into(),
        }
    };
    let order = |(number, live, instruction): (Number, &Live, Instruction)| Order {
        r#match: number.0,
        tennis_match: Some(tennis_match(live.attempt)),
        players: (draw[number]
            .entrants()
            .map(|seed| draw.entrant(seed).name.to_string()))
        .collect(),
        round_name: draw.layout().round_name(number),
        court: draw.court_name(number).into(),
        known: known(&live.status),
        void_if_unplayed: instruction == Instruction::VoidIfUnplayed,
        overruled: draw[number].is_overruled(),
        reissues: draw[number].reissues,
        reissued_token: match draw[number].reissues {
            0 => String::new(),
            reissues => draw.scorer_token(live.attempt, reissues).reveal().into(),
        },
        ..Default::default()
    };
    GetTennisPlanResponse {
        name: draw.name.clone(),
        tennis_format: draw.tennis_format.clone(),
        orders: draw.instructions().map(order).collect(),
        discarded: draw
            .discarded()
            .take(DISCARDS_PER_PLAN)
            .map(tennis_match)
            .collect(),
        finished: draw.is_finished(),
        deleted: draw.deleted,
        ..Default::default()
    }
}

fn known(status: &rules::Status) -> Option<TennisState> {
    let mut state = TennisState::default();
    let phase = match status {
        rules::Status::Ordered => return None,
        rules::Status::Unplayed => Phase::Unplayed,
        rules::Status::Underway => Phase::Underway,
        rules::Status::Void => Phase::Void,
        rules::Status::Over(outcome) => {
            state.winner = outcome.winner.map_or(0, Side::number);
            state.walkover = outcome.decision == Decision::Walkover;
            state.score.clone_from(&outcome.score);
            Phase::Over
        }
    };
    state.set_phase(phase);
    Some(state)
}

fn sighting(sighting: Sighting) -> Result<rules::TennisUpdate, Status> {
    let state = sighting.state.unwrap_or_default();
    let status = match (state.phase(), Side::numbered(state.winner)) {
        (Phase::Unplayed, _) => rules::Status::Unplayed,
        (Phase::Underway, _) => rules::Status::Underway,
        (Phase::Void, _) => rules::Status::Void,
        (Phase::Over, winner @ Some(_)) => rules::Status::Over(Outcome {
            winner,
            decision: if state.walkover {
                Decision::Walkover
            } else {
                Decision::Played
            },
            score: requests::score(&state.score)?,
            from_live: true,
        }),
        _ => {
            return Err(error::invalid(
                "state",
                "needs a phase, and a winner if it is over",
            ));
        }
    };
    let live = Live {
        attempt: Attempt(sighting.attempt),
        seen: sighting.version,
        status,
    };
    let number = Number(sighting.r#match);
    Ok(rules::TennisUpdate { number, live })
}
