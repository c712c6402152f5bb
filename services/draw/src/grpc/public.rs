//! `DrawService`.

use std::{collections::BTreeSet, mem};

use futures::{StreamExt, TryStreamExt, future::ready};
use tonic::{Code, Request, Response, Status};
use umpire_kit::{
    Actor, Caller, Game, Journal, Pool, Snapshot, Token, Updates, Watch, driven, error,
};
use umpire_proto::draw::v1::{draw_service_server::DrawService, *};

use super::{pending::Pending, requests};
use crate::{
    entrants,
    rules::Command,
    stored::StoredDraw,
    view::{View, Viewer, exists},
};

pub(crate) struct Draws {
    journal: Journal<StoredDraw>,
    pool: Pool,
}

/// Answers a command with the draw: `answer!(self, request, ItsResponse, |fields| its command)`.
macro_rules! answer {
    ($self:ident, $request:ident, $response:ident, $parse:expr) => {{
        let changes_only = mem::take(&mut $request.get_mut().changes_only);
        let (envelope, fields) = umpire_kit::command!($request, draw_id);
        let draw = Some($self.run(envelope, changes_only, fields, $parse).await?);
        Ok(Response::new($response { draw }))
    }};
}

impl Draws {
    pub(crate) fn new(journal: Journal<StoredDraw>, pool: Pool) -> Self {
        Self { journal, pool }
    }

    async fn run<F>(
        &self,
        envelope: umpire_kit::Command,
        changes_only: bool,
        fields: F,
        parse: impl Fn(&F) -> Result<Command, Status>,
    ) -> Result<Draw, Status> {
        let decide = |draw: &Snapshot<StoredDraw>| {
            exists(&draw.into())?;
            Ok(StoredDraw::change(draw.decide(parse(&fields)?)?))
        };
        let reply = |draw: &Snapshot<StoredDraw>, changed| {
            let shown = match (changes_only, changed) {
                (true, true) => draw.update().shown_to(Viewer::Organiser),
                (true, false) => {
                    View::changes(&draw.into(), &BTreeSet::new()).shown_to(Viewer::Organiser)
                }
                (false, _) => View::whole(&draw.into()).shown_to(Viewer::Organiser),
            };
            let command = draw
                .has_pending_change()
                .then(|| parse(&fields))
                .transpose()?;
            Ok::<_, Status>((shown?, command.and_then(|it| Pending::of(&it, draw))))
        };
        match self.journal.command(envelope, decide, reply).await?? {
            (draw, None) => Ok(draw),
            (draw, Some(pending)) => pending.outcome(&self.journal, draw).await,
        }
    }

    /// Watches a draw as whoever `caller` is in it.
    async fn watch(&self, caller: Caller, watch: Watch) -> Result<Updates<Draw>, Status> {
        let viewer = self.journal.read_as(&watch.id, caller, viewer).await??;
        let whole = move |draw: &Snapshot<StoredDraw>| View::whole(&draw.into()).shown_to(viewer);
        let draws = self
            .journal
            .watch(watch, whole, move |view| view.shown_to(viewer));
        Ok(draws.await?.and_then(ready).boxed())
    }
}

#[tonic::async_trait]
impl DrawService for Draws {
    type WatchDrawStream = Updates<WatchDrawResponse>;
    type WatchCourtsStream = Updates<WatchCourtsResponse>;

    async fn create_draw(
        &self,
        request: Request<CreateDrawRequest>,
    ) -> tonic::Result<Response<CreateDrawResponse>> {
        let mut request = request.into_inner();
        let token = Token::brought_or_random(&mem::take(&mut request.token))?;
        let event = requests::creation(&request)?;
        let reply =
            |draw: &Snapshot<StoredDraw>| View::whole(&draw.into()).shown_to(Viewer::Organiser);
        let draw = self
            .journal
            .create(&token, &request, event, reply)
            .await??;
        Ok(Response::new(CreateDrawResponse {
            draw: Some(draw),
            token: token.reveal().into(),
        }))
    }

    async fn parse_entrants(
        &self,
        request: Request<ParseEntrantsRequest>,
    ) -> tonic::Result<Response<ParseEntrantsResponse>> {
        let file = request.into_inner().file;
        let parsed = self.pool.run(move |_| entrants::parse(&file)).await?;
        let parsed =
            parsed.map_err(|cause| error::plain(Code::InvalidArgument, "BAD_FILE", cause))?;
        Ok(Response::new(ParseEntrantsResponse {
            entrants: parsed.names.iter().map(ToString::to_string).collect(),
            seeded: Some(parsed.seeded),
        }))
    }

    async fn add_event(
        &self,
        _: Request<AddEventRequest>,
    ) -> tonic::Result<Response<AddEventResponse>> {
        Err(Status::unimplemented("AddEvent is not served yet"))
    }

    async fn update_event(
        &self,
        _: Request<UpdateEventRequest>,
    ) -> tonic::Result<Response<UpdateEventResponse>> {
        Err(Status::unimplemented("UpdateEvent is not served yet"))
    }

    async fn remove_event(
        &self,
        _: Request<RemoveEventRequest>,
    ) -> tonic::Result<Response<RemoveEventResponse>> {
        Err(Status::unimplemented("RemoveEvent is not served yet"))
    }

    async fn add_entrant(
        &self,
        _: Request<AddEntrantRequest>,
    ) -> tonic::Result<Response<AddEntrantResponse>> {
        Err(Status::unimplemented("AddEntrant is not served yet"))
    }

    async fn replace_entrant(
        &self,
        _: Request<ReplaceEntrantRequest>,
    ) -> tonic::Result<Response<ReplaceEntrantResponse>> {
        Err(Status::unimplemented("ReplaceEntrant is not served yet"))
    }

    async fn swap_entrants(
        &self,
        _: Request<SwapEntrantsRequest>,
    ) -> tonic::Result<Response<SwapEntrantsResponse>> {
        Err(Status::unimplemented("SwapEntrants is not served yet"))
    }

    async fn remove_entrant(
        &self,
        _: Request<RemoveEntrantRequest>,
    ) -> tonic::Result<Response<RemoveEntrantResponse>> {
        Err(Status::unimplemented("RemoveEntrant is not served yet"))
    }

    async fn rename_person(
        &self,
        _: Request<RenamePersonRequest>,
    ) -> tonic::Result<Response<RenamePersonResponse>> {
        Err(Status::unimplemented("RenamePerson is not served yet"))
    }

    async fn set_schedule(
        &self,
        _: Request<SetScheduleRequest>,
    ) -> tonic::Result<Response<SetScheduleResponse>> {
        Err(Status::unimplemented("SetSchedule is not served yet"))
    }

    async fn set_availability(
        &self,
        _: Request<SetAvailabilityRequest>,
    ) -> tonic::Result<Response<SetAvailabilityResponse>> {
        Err(Status::unimplemented("SetAvailability is not served yet"))
    }

    async fn replan(&self, _: Request<ReplanRequest>) -> tonic::Result<Response<ReplanResponse>> {
        Err(Status::unimplemented("Replan is not served yet"))
    }

    async fn schedule_match(
        &self,
        _: Request<ScheduleMatchRequest>,
    ) -> tonic::Result<Response<ScheduleMatchResponse>> {
        Err(Status::unimplemented("ScheduleMatch is not served yet"))
    }

    async fn hold_match(
        &self,
        _: Request<HoldMatchRequest>,
    ) -> tonic::Result<Response<HoldMatchResponse>> {
        Err(Status::unimplemented("HoldMatch is not served yet"))
    }

    async fn call_match(
        &self,
        _: Request<CallMatchRequest>,
    ) -> tonic::Result<Response<CallMatchResponse>> {
        Err(Status::unimplemented("CallMatch is not served yet"))
    }

    async fn suspend_play(
        &self,
        _: Request<SuspendPlayRequest>,
    ) -> tonic::Result<Response<SuspendPlayResponse>> {
        Err(Status::unimplemented("SuspendPlay is not served yet"))
    }

    async fn resume_play(
        &self,
        _: Request<ResumePlayRequest>,
    ) -> tonic::Result<Response<ResumePlayResponse>> {
        Err(Status::unimplemented("ResumePlay is not served yet"))
    }

    async fn post_notice(
        &self,
        _: Request<PostNoticeRequest>,
    ) -> tonic::Result<Response<PostNoticeResponse>> {
        Err(Status::unimplemented("PostNotice is not served yet"))
    }

    async fn remove_notice(
        &self,
        _: Request<RemoveNoticeRequest>,
    ) -> tonic::Result<Response<RemoveNoticeResponse>> {
        Err(Status::unimplemented("RemoveNotice is not served yet"))
    }

    async fn read_score(
        &self,
        _: Request<ReadScoreRequest>,
    ) -> tonic::Result<Response<ReadScoreResponse>> {
        Err(Status::unimplemented("ReadScore is not served yet"))
    }

    async fn settle_tie(
        &self,
        _: Request<SettleTieRequest>,
    ) -> tonic::Result<Response<SettleTieResponse>> {
        Err(Status::unimplemented("SettleTie is not served yet"))
    }

    async fn export_results(
        &self,
        _: Request<ExportResultsRequest>,
    ) -> tonic::Result<Response<ExportResultsResponse>> {
        Err(Status::unimplemented("ExportResults is not served yet"))
    }

    async fn get_draw(
        &self,
        request: Request<GetDrawRequest>,
    ) -> tonic::Result<Response<GetDrawResponse>> {
        let (caller, id) = (Caller::of(&request), request.into_inner().draw_id);
        let look = |draw: &Snapshot<StoredDraw>, actor| {
            View::whole(&draw.into()).shown_to(viewer(draw, actor)?)
        };
        let draw = Some(self.journal.read_as(&id, caller, look).await??);
        Ok(Response::new(GetDrawResponse { draw }))
    }

    async fn watch_draw(
        &self,
        request: Request<WatchDrawRequest>,
    ) -> tonic::Result<Response<Self::WatchDrawStream>> {
        let (caller, request) = (Caller::of(&request), request.into_inner());
        let watch = Watch {
            id: request.draw_id,
            after_version: request.after_version,
            until_finished: request.until_finished,
        };
        let message = |draw: Draw| WatchDrawResponse {
            version: draw.version,
            draw: Some(draw),
        };
        let draws = self.watch(caller, watch).await?;
        Ok(Response::new(draws.map_ok(message).boxed()))
    }

    async fn watch_courts(
        &self,
        request: Request<WatchCourtsRequest>,
    ) -> tonic::Result<Response<Self::WatchCourtsStream>> {
        let (caller, id) = (Caller::of(&request), request.into_inner().draw_id);
        let journal = self.journal.clone();
        journal.read_as(&id, caller, viewer).await??;
        let watch = Watch {
            id: id.clone(),
            ..Watch::default()
        };
        let versions = journal.watch(watch, |_| (), |_| ()).await?;
        let snapshots = versions.ready_chunks(64).then(move |versions| {
            let (journal, id) = (journal.clone(), id.clone());
            async move {
                versions.into_iter().collect::<Result<(), _>>()?;
                let look = |draw: &Snapshot<StoredDraw>, actor| {
                    View::courts(&draw.into()).shown_to(viewer(draw, actor)?)
                };
                let draw = journal.read_as(&id, caller, look).await??;
                Ok(WatchCourtsResponse {
                    version: draw.version,
                    draw: Some(draw),
                })
            }
        });
        // A snapshot can be ahead of the version that prompted it, and so equal to the next.
        let mut sent = 0;
        let new =
            move |it: &WatchCourtsResponse| ready(mem::replace(&mut sent, it.version) < it.version);
        Ok(Response::new(driven(snapshots.try_filter(new))))
    }

    async fn report_result(
        &self,
        mut request: Request<ReportResultRequest>,
    ) -> tonic::Result<Response<ReportResultResponse>> {
        answer!(self, request, ReportResultResponse, requests::report)
    }

    async fn clear_result(
        &self,
        mut request: Request<ClearResultRequest>,
    ) -> tonic::Result<Response<ClearResultResponse>> {
        answer!(self, request, ClearResultResponse, |it| {
            let (number, cascade) = (requests::number(it.r#match)?, it.cascade);
            Ok(Command::Clear { number, cascade })
        })
    }

    async fn withdraw_entrant(
        &self,
        mut request: Request<WithdrawEntrantRequest>,
    ) -> tonic::Result<Response<WithdrawEntrantResponse>> {
        answer!(self, request, WithdrawEntrantResponse, |it| {
            let (seed, cascade) = (requests::seed(it.seed)?, it.cascade);
            Ok(if it.reinstate {
                Command::Reinstate { seed, cascade }
            } else {
                Command::Withdraw(seed)
            })
        })
    }

    async fn rename_entrant(
        &self,
        mut request: Request<RenameEntrantRequest>,
    ) -> tonic::Result<Response<RenameEntrantResponse>> {
        answer!(self, request, RenameEntrantResponse, |it| {
            let seed = requests::seed(it.seed)?;
            Ok(Command::Rename(seed, requests::name("name", &it.name)?))
        })
    }

    async fn set_entrants(
        &self,
        mut request: Request<SetEntrantsRequest>,
    ) -> tonic::Result<Response<SetEntrantsResponse>> {
        answer!(self, request, SetEntrantsResponse, |it| {
            requests::entrants(&it.entrants, it.seeded, it.random_seed).map(Command::SetEntrants)
        })
    }

    async fn set_paused(
        &self,
        mut request: Request<SetPausedRequest>,
    ) -> tonic::Result<Response<SetPausedResponse>> {
        answer!(self, request, SetPausedResponse, |it| {
            Ok(Command::SetPaused(it.paused))
        })
    }

    async fn move_match(
        &self,
        mut request: Request<MoveMatchRequest>,
    ) -> tonic::Result<Response<MoveMatchResponse>> {
        answer!(self, request, MoveMatchResponse, |it| {
            let number = requests::number(it.r#match)?;
            Ok(Command::Move(number, requests::name("court", &it.court)?))
        })
    }

    async fn add_court(
        &self,
        mut request: Request<AddCourtRequest>,
    ) -> tonic::Result<Response<AddCourtResponse>> {
        answer!(self, request, AddCourtResponse, |it| {
            requests::name("court", &it.court).map(Command::AddCourt)
        })
    }

    async fn set_court_open(
        &self,
        mut request: Request<SetCourtOpenRequest>,
    ) -> tonic::Result<Response<SetCourtOpenResponse>> {
        answer!(self, request, SetCourtOpenResponse, |it| {
            let court = requests::name("court", &it.court)?;
            Ok(Command::SetCourtOpen(court, it.open))
        })
    }

    async fn revoke_court_token(
        &self,
        mut request: Request<RevokeCourtTokenRequest>,
    ) -> tonic::Result<Response<RevokeCourtTokenResponse>> {
        answer!(self, request, RevokeCourtTokenResponse, |it| {
            requests::name("court", &it.court).map(Command::RevokeCourtToken)
        })
    }

    /// A draw that has tennis matches is only marked, so that the coordinator can delete them first.
    async fn delete_draw(
        &self,
        request: Request<DeleteDrawRequest>,
    ) -> tonic::Result<Response<DeleteDrawResponse>> {
        let (caller, request) = (Caller::of(&request), request.into_inner());
        let id = &request.draw_id;
        let mark = |draw: &Snapshot<StoredDraw>| {
            exists(&draw.into())?;
            let has_room = draw.version() < StoredDraw::MAX_EVENTS;
            Ok((draw.attempts().next().is_some() && has_room).then(StoredDraw::deletion))
        };
        let envelope = umpire_kit::Command::new(caller, id.clone(), String::new(), None, &request);
        if !self
            .journal
            .command(envelope, mark, |_, marked| marked)
            .await?
        {
            self.journal.delete(id, caller, |_| Ok(())).await?;
        }
        Ok(Response::new(DeleteDrawResponse {}))
    }
}

fn viewer(draw: &Snapshot<StoredDraw>, actor: Actor) -> Result<Viewer, Status> {
    Viewer::of(&draw.into(), actor)
}
