//! RunKnockout: admits a knockout, and plays it against the tournament service.

use std::{num::NonZeroUsize, sync::Arc};

use futures::{StreamExt, TryStreamExt, stream::BoxStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tonic::{Request, Response, Status};
use umpire_kit::{
    error,
    knockout::{Shape, max_delay},
    net::Upstream,
};
use umpire_proto::{
    coordinator::v1::{
        RunKnockoutRequest, RunKnockoutResponse, coordinator_service_server::CoordinatorService,
    },
    tournament::v1::{
        CreateTournamentRequest, GetMatchRequest, GetTeamRequest, GetWinnerRequest,
        tournament_service_client::TournamentServiceClient,
    },
};

use super::{DEFAULT_MAX_IN_FLIGHT, Source, Team, Tournament, run};

const MOST_IN_FLIGHT: NonZeroUsize = NonZeroUsize::new(16_384).unwrap();

/// So many small knockouts may run at once. A large one counts as several, by the memory that its
/// calls or its bracket hold.
const SHARES: usize = 128;
const CALLS_PER_SHARE: usize = 512;
const TEAMS_PER_SHARE: usize = 16_384;

pub(crate) struct Knockouts {
    tournaments: Upstream,
    shares: Arc<Semaphore>,
}

impl Knockouts {
    pub(crate) fn new(tournaments: Upstream) -> Self {
        Self {
            tournaments,
            shares: Arc::new(Semaphore::new(SHARES)),
        }
    }

    fn admit(
        &self,
        shape: Shape,
        max_in_flight: NonZeroUsize,
    ) -> Result<OwnedSemaphorePermit, Status> {
        let calls = max_in_flight.get().min(shape.teams() + shape.matches());
        let shares = calls
            .div_ceil(CALLS_PER_SHARE)
            .max(shape.teams().div_ceil(TEAMS_PER_SHARE));
        self.shares.clone().try_acquire_many_owned(shares as u32).map_err(|_| {
            error::exhausted("the coordinator is running as many knockouts as it can: try again when one has finished")
        })
    }
}

#[tonic::async_trait]
impl CoordinatorService for Knockouts {
    type RunKnockoutStream = BoxStream<'static, Result<RunKnockoutResponse, Status>>;

    async fn run_knockout(
        &self,
        request: Request<RunKnockoutRequest>,
    ) -> tonic::Result<Response<Self::RunKnockoutStream>> {
        let RunKnockoutRequest {
            number_of_teams,
            teams_per_match,
            seed,
            max_delay_ms,
            max_in_flight,
        } = request.into_inner();
        let shape = Shape::new(number_of_teams, teams_per_match)?;
        max_delay(max_delay_ms)?;
        let max_in_flight = usize::try_from(max_in_flight).map_err(|_| {
            error::invalid(
                "max_in_flight",
                format!("give 1 or more, or 0 for the default, not {max_in_flight}"),
            )
        })?;
        let max_in_flight = NonZeroUsize::new(max_in_flight)
            .unwrap_or(DEFAULT_MAX_IN_FLIGHT)
            .min(MOST_IN_FLIGHT);

        let source = TournamentSource {
            upstream: self.tournaments.clone(),
            settings: CreateTournamentRequest {
                number_of_teams,
                teams_per_match,
                seed,
                max_delay_ms,
            },
            _admission: self.admit(shape, max_in_flight)?,
        };
        let events = run(source, shape, max_in_flight)
            .map_ok(|event| RunKnockoutResponse { event: Some(event) });
        Ok(Response::new(events.boxed()))
    }
}

struct TournamentSource {
    upstream: Upstream,
    settings: CreateTournamentRequest,
    _admission: OwnedSemaphorePermit,
}

impl TournamentSource {
    fn client(&self) -> TournamentServiceClient<Upstream> {
        TournamentServiceClient::new(self.upstream.clone())
    }
}

impl Source for TournamentSource {
    async fn create(&self) -> Result<Tournament, Status> {
        let made = self
            .client()
            .create_tournament(self.settings)
            .await?
            .into_inner();
        let id = made.tournament_id();
        Ok(Tournament {
            id,
            first_round: made
                .match_ups
                .into_iter()
                .map(|match_up| match_up.team_ids)
                .collect(),
        })
    }

    async fn team(&self, tournament: i32, id: i32) -> Result<Team, Status> {
        let request = GetTeamRequest {
            tournament_id: Some(tournament),
            team_id: Some(id),
        };
        let team = self.client().get_team(request).await?.into_inner();
        Ok(Team {
            score: team.score(),
            name: team.name,
        })
    }

    async fn match_score(&self, tournament: i32, round: i32, number: i32) -> Result<i32, Status> {
        let request = GetMatchRequest {
            tournament_id: Some(tournament),
            round: Some(round),
            r#match: Some(number),
        };
        Ok(self.client().get_match(request).await?.get_ref().score())
    }

    async fn winner(
        &self,
        tournament: i32,
        team_scores: &[i32],
        match_score: i32,
    ) -> Result<i32, Status> {
        let request = GetWinnerRequest {
            tournament_id: Some(tournament),
            team_scores: team_scores.to_vec(),
            match_score: Some(match_score),
        };
        Ok(self.client().get_winner(request).await?.get_ref().score())
    }
}
