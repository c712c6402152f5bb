//! `umpire.tournament.v1.TournamentService`.

use tonic::{Request, Response, Status};
use umpire_kit::{Journal, error};
use umpire_proto::tournament::v1::{tournament_service_server::TournamentService, *};

use super::{cache::Cache, requests};
use crate::{
    rules::Tournament,
    stored::{self, StoredTournament},
    view,
};

pub(crate) struct Tournaments {
    journal: Journal<StoredTournament>,
    cache: Cache,
}

impl Tournaments {
    pub(crate) fn new(journal: Journal<StoredTournament>) -> Self {
        Self {
            journal,
            cache: Cache::new(),
        }
    }

    /// Finds a tournament, and then waits for a random time up to its `max_delay_ms`.
    async fn find_after_delay(&self, id: Option<i32>) -> Result<Tournament, Status> {
        let id = error::required("tournament_id", id)?;
        let stored = match self.cache.get(id) {
            Some(stored) => stored,
            // Reading the journal is rare and its future is large, so boxing keeps calls small.
            None => Box::pin(self.read(id)).await?,
        };
        if !stored.max_delay.is_zero() {
            tokio::time::sleep(stored.max_delay.mul_f64(rand::random())).await;
        }
        Ok(stored.tournament)
    }

    async fn read(&self, id: i32) -> Result<StoredTournament, Status> {
        let stored = self.journal.read(&id.to_string(), |game| **game).await?;
        self.cache.put(id, stored);
        Ok(stored)
    }
}

#[tonic::async_trait]
impl TournamentService for Tournaments {
    async fn create_tournament(
        &self,
        request: Request<CreateTournamentRequest>,
    ) -> tonic::Result<Response<CreateTournamentResponse>> {
        let request = request.into_inner();
        let shape = requests::shape(&request)?;
        let seed = request.seed.unwrap_or_else(rand::random);
        let created = stored::creation(shape, seed, request.max_delay_ms);
        let id = i32::try_from(self.journal.create_numbered(created).await?)
            .map_err(|_| error::exhausted("every tournament number has been used"))?;
        let tournament = Tournament::new(shape, seed);
        Ok(Response::new(view::first_round(id, tournament)))
    }

    async fn get_team(
        &self,
        request: Request<GetTeamRequest>,
    ) -> tonic::Result<Response<GetTeamResponse>> {
        let request = request.into_inner();
        let id = error::required("team_id", request.team_id)?;
        let team = self
            .find_after_delay(request.tournament_id)
            .await?
            .team(id)?;
        Ok(Response::new(view::team(id, team)))
    }

    async fn get_match(
        &self,
        request: Request<GetMatchRequest>,
    ) -> tonic::Result<Response<GetMatchResponse>> {
        let request = request.into_inner();
        let round = error::required("round", request.round)?;
        let number = error::required("match", request.r#match)?;
        let score = self
            .find_after_delay(request.tournament_id)
            .await?
            .match_score(round, number)?;
        Ok(Response::new(GetMatchResponse {
            score: Some(score.into()),
        }))
    }

    async fn get_winner(
        &self,
        request: Request<GetWinnerRequest>,
    ) -> tonic::Result<Response<GetWinnerResponse>> {
        let request = request.into_inner();
        let (team_scores, match_score) = requests::scores(&request)?;
        let winner = self
            .find_after_delay(request.tournament_id)
            .await?
            .winner(&team_scores, match_score)?;
        Ok(Response::new(GetWinnerResponse {
            score: Some(winner.into()),
        }))
    }
}
