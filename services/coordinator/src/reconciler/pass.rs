//! One look at one draw: make its tennis matches what it wants, and tell it how they stand.

use std::time::Duration;

use futures::{FutureExt, StreamExt, TryStreamExt, stream};
use tonic::{Code, Status};
use umpire_kit::Name;
use umpire_proto::{
    draw::internal::v1::{
        GetTennisPlanRequest, GetTennisPlanResponse as Plan, ListTennisMatchesRequest, Order,
        Phase, PurgeDrawRequest, ReportTennisMatchesRequest, Sighting, TennisMatch,
    },
    tennis::{
        internal::v1::{
            CreateDrawMatchRequest, DeleteDrawMatchRequest, GetDrawMatchesRequest,
            OverruleDrawMatchRequest, ReissueDrawMatchTokenRequest, RelabelDrawMatchRequest,
            VoidDrawMatchRequest,
        },
        v1::Scoreboard,
    },
};

use super::{
    Reconciler,
    cache::{Labels, MatchCache, MatchState, in_phase},
};

const CALLS_AT_ONCE: usize = 32;
/// The most that GetDrawMatches takes.
const BATCH: usize = 256;
/// How long after its last point a finished draw counts as in play, since that may be undone.
const UNDO_WINDOW: Duration = Duration::from_secs(3600);

pub(super) struct Pass {
    services: Reconciler,
    draw_id: String,
    cache: MatchCache,
}

/// How a pass found its draw.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Activity {
    InPlay,
    /// Finished a while ago, or deleted.
    Over,
}

impl Pass {
    pub(super) fn new(services: Reconciler, draw_id: String, cache: MatchCache) -> Self {
        Self {
            services,
            draw_id,
            cache,
        }
    }

    #[tracing::instrument(name = "reconcile", skip_all, fields(draw_id = self.draw_id))]
    pub(super) async fn run(mut self) -> Result<Activity, Status> {
        let draw_id = self.draw_id.clone();
        let plan = match self
            .services
            .draws
            .get_tennis_plan(GetTennisPlanRequest { draw_id })
            .await
        {
            Err(status) if status.code() == Code::NotFound => return Ok(Activity::Over),
            plan => plan?.into_inner(),
        };
        if plan.deleted {
            return self.delete_everything().await.map(|()| Activity::Over);
        }
        self.read_unseen(&plan).await?;

        // Discards go first, so that a match is void before its replacement appears.
        let discards = plan
            .discarded
            .iter()
            .map(|it| self.discard(&plan, it).boxed());
        self.report(discards.collect()).await?;
        let orders = plan
            .orders
            .iter()
            .map(|order| self.fulfil(&plan, order).boxed());
        self.report(orders.collect()).await?;
        Ok(
            if plan.finished && !self.cache.has_point_within(UNDO_WINDOW) {
                Activity::Over
            } else {
                Activity::InPlay
            },
        )
    }

    async fn read_unseen(&mut self, plan: &Plan) -> Result<(), Status> {
        let unseen: Vec<String> = (plan.orders.iter().flat_map(|order| &order.tennis_match))
            .filter(|it| self.cache.get(&it.match_id).is_none())
            .map(|it| it.match_id.clone())
            .collect();
        for match_ids in unseen.chunks(BATCH).map(<[_]>::to_vec) {
            let found = self
                .services
                .tennis
                .get_draw_matches(GetDrawMatchesRequest { match_ids });
            for scoreboard in found.await?.into_inner().scoreboards {
                self.cache.note(&scoreboard);
            }
        }
        Ok(())
    }

    /// Runs `steps` and tells the draw what they saw. One that fails does not hold up the rest.
    async fn report(
        &self,
        steps: Vec<impl Future<Output = Result<Option<Sighting>, Status>>>,
    ) -> Result<(), Status> {
        let seen: Vec<_> = stream::iter(steps)
            .buffer_unordered(CALLS_AT_ONCE)
            .collect()
            .await;
        let sightings: Vec<_> = seen.iter().flatten().flatten().cloned().collect();
        if !sightings.is_empty() {
            let draw_id = self.draw_id.clone();
            let request = ReportTennisMatchesRequest {
                draw_id,
                sightings,
                ..Default::default()
            };
            self.services
                .draws
                .clone()
                .report_tennis_matches(request)
                .await?;
        }
        seen.into_iter().try_for_each(|step| step.map(drop))
    }

    /// Makes a tennis match what `order` asks for, and returns what the draw does not know of it.
    async fn fulfil(&self, plan: &Plan, order: &Order) -> Result<Option<Sighting>, Status> {
        let tennis_match = order.tennis_match.clone().unwrap_or_default();
        let sighting = |version, state| {
            (order.known.as_ref() != Some(&state)).then_some(Sighting {
                r#match: order.r#match,
                attempt: tennis_match.attempt,
                version,
                state: Some(state),
                ..Default::default()
            })
        };
        let labels = labels(plan, order);
        let mut seen = match self.cache.get(&tennis_match.match_id) {
            Some(seen) => seen,
            None if order.known.is_none() => {
                self.create(plan, &tennis_match, labels.clone()).await?
            }
            // It existed once, so `--retain` has dropped it or its store was lost.
            None => return Ok(sighting(u32::MAX, in_phase(Phase::Void))),
        };
        if seen.reissues < order.reissues {
            seen = self.reissue(&tennis_match, order).await?;
        }
        let overruled = order.overruled && seen.state.phase() == Phase::Underway;
        if seen.overruled != overruled {
            seen = self.overrule(&tennis_match, overruled).await?;
        }
        if order.void_if_unplayed && seen.state.phase() == Phase::Unplayed {
            seen = self.void(&tennis_match, Some(seen.version)).await?;
        } else if seen.labels != labels && seen.state.phase() != Phase::Void {
            seen = self.relabel(&tennis_match, labels).await?;
        }
        Ok(sighting(seen.version, seen.state))
    }

    /// Creates the match before voiding it, or a slower coordinator could create it afterwards.
    async fn discard(
        &self,
        plan: &Plan,
        tennis_match: &TennisMatch,
    ) -> Result<Option<Sighting>, Status> {
        let labels = Labels {
            players: vec!["Side 1".into(), "Side 2".into()],
            title: plan.name.clone(),
            court: String::new(),
        };
        self.create(plan, tennis_match, labels).await?;
        let MatchState { version, state, .. } = self.void(tennis_match, None).await?;
        Ok(Some(Sighting {
            r#match: 0,
            attempt: tennis_match.attempt,
            version,
            state: Some(state),
            ..Default::default()
        }))
    }

    async fn create(
        &self,
        plan: &Plan,
        tennis_match: &TennisMatch,
        labels: Labels,
    ) -> Result<MatchState, Status> {
        let request = CreateDrawMatchRequest {
            token: tennis_match.token.clone(),
            players: labels.players,
            format: plan.tennis_format.clone(),
            title: labels.title,
            court: labels.court,
            draw_id: self.draw_id.clone(),
        };
        let created = self
            .services
            .tennis
            .clone()
            .create_draw_match(request)
            .await?;
        Ok(self.see(created.into_inner().scoreboard))
    }

    async fn void(
        &self,
        tennis_match: &TennisMatch,
        expected_version: Option<u32>,
    ) -> Result<MatchState, Status> {
        let request = VoidDrawMatchRequest {
            match_id: tennis_match.match_id.clone(),
            expected_version,
        };
        let voided = self
            .services
            .tennis
            .clone()
            .void_draw_match(request)
            .await?;
        Ok(self.see(voided.into_inner().scoreboard))
    }

    async fn relabel(
        &self,
        tennis_match: &TennisMatch,
        labels: Labels,
    ) -> Result<MatchState, Status> {
        let request = RelabelDrawMatchRequest {
            match_id: tennis_match.match_id.clone(),
            players: labels.players,
            title: labels.title,
            court: labels.court,
        };
        let relabelled = self
            .services
            .tennis
            .clone()
            .relabel_draw_match(request)
            .await?;
        Ok(self.see(relabelled.into_inner().scoreboard))
    }

    async fn overrule(
        &self,
        tennis_match: &TennisMatch,
        overruled: bool,
    ) -> Result<MatchState, Status> {
        let request = OverruleDrawMatchRequest {
            match_id: tennis_match.match_id.clone(),
            overruled,
        };
        let mut tennis = self.services.tennis.clone();
        let reply = tennis.overrule_draw_match(request).await?;
        Ok(self.see(reply.into_inner().scoreboard))
    }

    async fn reissue(
        &self,
        tennis_match: &TennisMatch,
        order: &Order,
    ) -> Result<MatchState, Status> {
        let request = ReissueDrawMatchTokenRequest {
            match_id: tennis_match.match_id.clone(),
            token: order.reissued_token.clone(),
            reissues: order.reissues,
        };
        let mut tennis = self.services.tennis.clone();
        let reply = tennis.reissue_draw_match_token(request).await?;
        Ok(self.see(reply.into_inner().scoreboard))
    }

    fn see(&self, scoreboard: Option<Scoreboard>) -> MatchState {
        let scoreboard = scoreboard.unwrap_or_default();
        self.cache.note(&scoreboard);
        MatchState::of(&scoreboard)
    }

    async fn delete_everything(self) -> Result<(), Status> {
        let Reconciler { mut draws, tennis } = self.services;
        let draw_id = self.draw_id;
        let request = ListTennisMatchesRequest {
            draw_id: draw_id.clone(),
        };
        let matches = draws.list_tennis_matches(request).await?.into_inner();
        let deleted = matches.try_for_each_concurrent(CALLS_AT_ONCE, |listed| {
            let (mut tennis, match_id) = (tennis.clone(), listed.match_id);
            async move {
                tennis
                    .delete_draw_match(DeleteDrawMatchRequest { match_id })
                    .await
                    .map(drop)
            }
        });
        deleted.await?;
        draws
            .purge_draw(PurgeDrawRequest { draw_id })
            .await
            .map(drop)
    }
}

/// The title is the draw's name, cut short if need be, and the round's.
fn labels(plan: &Plan, order: &Order) -> Labels {
    let room = Name::MAX_BYTES.saturating_sub(order.round_name.len() + ": ".len());
    let title = match &plan.name[..plan.name.floor_char_boundary(room)] {
        "" => order.round_name.clone(),
        name => format!("{name}: {}", order.round_name),
    };
    Labels {
        players: order.players.clone(),
        title,
        court: order.court.clone(),
    }
}
