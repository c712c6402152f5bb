//! Translates between the TournamentService and the rules.

use tonic::{Request, Response, Status};
use umpire_kit::{
    Journal, error,
    knockout::{Shape, max_delay},
};
use umpire_proto::tournament::{
    stored::v1::{Created, Generator},
    v1::{
        CreateTournamentRequest, CreateTournamentResponse, GetMatchRequest, GetMatchResponse,
        GetTeamRequest, GetTeamResponse, GetWinnerRequest, GetWinnerResponse, MatchUp,
        tournament_service_server::TournamentService,
    },
};

use crate::{
    recent::Recent,
    rules::{Refusal, Score, Tournament},
    stored::Stored,
};

pub(crate) struct Tournaments {
    journal: Journal<Stored>,
    recent: Recent,
}

impl Tournaments {
    pub(crate) fn new(journal: Journal<Stored>) -> Self {
        Self {
            journal,
            recent: Recent::new(),
        }
    }

    /// Finds a tournament, and waits for as long as it wants this answer delayed.
    async fn consult(&self, id: Option<i32>) -> Result<Tournament, Status> {
        let id = error::required("tournament_id", id)?;
        let stored = match self.recent.get(id) {
            Some(stored) => stored,
            // Boxed, so that the future of every call keeps no room for this rare one.
            None => Box::pin(self.read(id)).await?,
        };
        if !stored.max_delay.is_zero() {
            tokio::time::sleep(stored.max_delay.mul_f64(rand::random())).await;
        }
        Ok(stored.tournament)
    }

    async fn read(&self, id: i32) -> Result<Stored, Status> {
        let stored = self.journal.read(&id.to_string(), |game| **game).await?;
        self.recent.put(id, stored);
        Ok(stored)
    }
}

#[tonic::async_trait]
impl TournamentService for Tournaments {
    async fn create_tournament(
        &self,
        request: Request<CreateTournamentRequest>,
    ) -> Result<Response<CreateTournamentResponse>, Status> {
        let CreateTournamentRequest {
            number_of_teams,
            teams_per_match,
            seed,
            max_delay_ms,
        } = request.into_inner();
        let shape = Shape::new(number_of_teams, teams_per_match)?;
        max_delay(max_delay_ms)?;
        let seed = seed.unwrap_or_else(rand::random);
        let created = Created {
            generator: Generator::V1.into(),
            seed,
            number_of_teams,
            teams_per_match,
            max_delay_ms,
        };
        let id = i32::try_from(self.journal.create_numbered(created).await?)
            .map_err(|_| error::exhausted("every tournament number has been used"))?;

        let match_ups =
            (0..)
                .zip(Tournament::new(shape, seed).first_round())
                .map(|(number, teams)| MatchUp {
                    r#match: Some(number),
                    team_ids: teams.map(|team| team as i32).collect(),
                });
        Ok(Response::new(CreateTournamentResponse {
            tournament_id: Some(id),
            match_ups: match_ups.collect(),
        }))
    }

    async fn get_team(
        &self,
        request: Request<GetTeamRequest>,
    ) -> Result<Response<GetTeamResponse>, Status> {
        let request = request.into_inner();
        let id = error::required("team_id", request.team_id)?;
        let team = self.consult(request.tournament_id).await?.team(id)?;
        Ok(Response::new(GetTeamResponse {
            team_id: Some(id),
            name: team.name,
            score: Some(team.score.into()),
        }))
    }

    async fn get_match(
        &self,
        request: Request<GetMatchRequest>,
    ) -> Result<Response<GetMatchResponse>, Status> {
        let request = request.into_inner();
        let round = error::required("round", request.round)?;
        let number = error::required("match", request.r#match)?;
        let score = self
            .consult(request.tournament_id)
            .await?
            .match_score(round, number)?;
        Ok(Response::new(GetMatchResponse {
            score: Some(score.into()),
        }))
    }

    async fn get_winner(
        &self,
        request: Request<GetWinnerRequest>,
    ) -> Result<Response<GetWinnerResponse>, Status> {
        let request = request.into_inner();
        let match_score = score(
            "match_score",
            error::required("match_score", request.match_score)?,
        )?;
        let team_scores = request
            .team_scores
            .iter()
            .map(|&number| score("team_scores", number));
        let team_scores = team_scores.collect::<Result<Vec<_>, _>>()?;
        let winner = self
            .consult(request.tournament_id)
            .await?
            .winner(&team_scores, match_score)?;
        Ok(Response::new(GetWinnerResponse {
            score: Some(winner.into()),
        }))
    }
}

fn score(field: &str, number: i32) -> Result<Score, Status> {
    Score::try_from(number).map_err(|problem| error::invalid(field, problem))
}

impl From<Refusal> for Status {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::NoSuchTeam { asked, .. } => error::not_found("team", asked, refusal),
            Refusal::NoSuchRound { asked, .. } => error::not_found("round", asked, refusal),
            Refusal::NoSuchMatch { asked, .. } => error::not_found("match", asked, refusal),
            Refusal::WrongNumberOfScores { .. } => error::invalid("team_scores", refusal),
        }
    }
}
