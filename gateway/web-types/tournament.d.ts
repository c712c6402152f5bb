// Generated from the protos by generate.py. Do not edit.

export interface CreateTournamentRequest {
  numberOfTeams?: number;
  teamsPerMatch?: number;
  seed?: string;
  maxDelayMs?: number;
}

export interface CreateTournamentResponse {
  tournamentId?: number;
  matchUps?: MatchUp[];
}

export interface MatchUp {
  match?: number;
  teamIds?: number[];
}

export interface GetTeamRequest {
  tournamentId?: number;
  teamId?: number;
}

export interface GetTeamResponse {
  teamId?: number;
  name?: string;
  score?: number;
}

export interface GetMatchRequest {
  tournamentId?: number;
  round?: number;
  match?: number;
}

export interface GetMatchResponse {
  score?: number;
}

export interface GetWinnerRequest {
  tournamentId?: number;
  teamScores?: number[];
  matchScore?: number;
}

export interface GetWinnerResponse {
  score?: number;
}

export interface TournamentService {
  unary: {
    CreateTournament: { request: CreateTournamentRequest; reply: CreateTournamentResponse };
    GetTeam: { request: GetTeamRequest; reply: GetTeamResponse };
    GetMatch: { request: GetMatchRequest; reply: GetMatchResponse };
    GetWinner: { request: GetWinnerRequest; reply: GetWinnerResponse };
  };
  streams: {
  };
}
