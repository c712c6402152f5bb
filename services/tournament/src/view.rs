//! A tournament as the API shows it.

use umpire_proto::tournament::v1::{CreateTournamentResponse, GetTeamResponse, MatchUp};

use crate::rules::{Team, Tournament};

pub(crate) fn first_round(id: i32, tournament: Tournament) -> CreateTournamentResponse {
    let match_ups = (0..).zip(tournament.first_round());
    let match_ups = match_ups.map(|(number, teams)| MatchUp {
        r#match: Some(number),
        team_ids: teams.map(|team| team as i32).collect(),
    });
    CreateTournamentResponse {
        tournament_id: Some(id),
        match_ups: match_ups.collect(),
    }
}

pub(crate) fn team(id: i32, team: Team) -> GetTeamResponse {
    GetTeamResponse {
        team_id: Some(id),
        name: team.name,
        score: Some(team.score.into()),
    }
}
