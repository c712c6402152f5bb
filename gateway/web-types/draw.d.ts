// Generated from the protos by generate.py. Do not edit.

export type DrawFormat =
  | "DRAW_FORMAT_SINGLE_ELIMINATION"
  | "DRAW_FORMAT_DOUBLE_ELIMINATION"
  | "DRAW_FORMAT_ROUND_ROBIN";

export type Stage =
  | "STAGE_MAIN"
  | "STAGE_LOSERS"
  | "STAGE_FINAL"
  | "STAGE_THIRD_PLACE";

export type MatchState =
  | "MATCH_STATE_WAITING"
  | "MATCH_STATE_READY"
  | "MATCH_STATE_PLAYING"
  | "MATCH_STATE_DONE";

export type Decision =
  | "DECISION_PLAYED"
  | "DECISION_BYE"
  | "DECISION_WALKOVER"
  | "DECISION_WITHDRAWAL"
  | "DECISION_BOTH_ABSENT";

export type Conflict =
  | "CONFLICT_RESULT_UNDONE"
  | "CONFLICT_CORRECTION_REFUSED";

export interface Draw {
  drawId: string;
  version: number;
  changesOnly?: boolean;
  name?: string;
  format: DrawFormat;
  thirdPlace?: boolean;
  tennisFormat?: string;
  paused?: boolean;
  entrantsFixed?: boolean;
  finished?: boolean;
  champion?: string;
  matchCount?: number;
  matches?: Match[];
  standings?: Standing[];
  courts?: Court[];
  nextMatches?: number[];
  changePending?: boolean;
  entrantsRefused?: boolean;
}

export interface Match {
  number: number;
  round: number;
  roundName: string;
  stage: Stage;
  slots: Slot[];
  state: MatchState;
  winnerSeed?: number;
  decision?: Decision;
  score?: string;
  court?: string;
  tennisMatchId?: string;
  scorerToken?: string;
  conflict?: Conflict;
  conflictWith?: number[];
  correctionPending?: boolean;
}

export interface Slot {
  seed?: number;
  name?: string;
  bye?: boolean;
  winnerOf?: number;
  loserOf?: number;
}

export interface Standing {
  place?: number;
  seed: number;
  name: string;
  wins: number;
  losses: number;
  withdrawn?: boolean;
}

export interface Court {
  number: number;
  name: string;
  open?: boolean;
  match?: number;
  lastMatch?: number;
  token?: string;
}

export interface CreateDrawRequest {
  name?: string;
  entrants?: string[];
  format?: DrawFormat;
  thirdPlace?: boolean;
  courts?: string[];
  tennisFormat?: string;
  paused?: boolean;
  seeded?: number;
  randomSeed?: string;
  token?: string;
}

export interface CreateDrawResponse {
  draw: Draw;
  token: string;
}

export interface ParseEntrantsRequest {
  file?: string;
}

export interface ParseEntrantsResponse {
  entrants: string[];
  seeded: number;
}

export interface GetDrawRequest {
  drawId?: string;
}

export interface GetDrawResponse {
  draw: Draw;
}

export interface WatchDrawRequest {
  drawId?: string;
  afterVersion?: number;
  untilFinished?: boolean;
}

export interface WatchDrawResponse {
  version?: number;
  draw: Draw;
}

export interface WatchCourtsRequest {
  drawId?: string;
}

export interface WatchCourtsResponse {
  version?: number;
  draw?: Draw;
}

export interface ReportResultRequest {
  drawId?: string;
  match?: number;
  winnerSeed?: number;
  bothAbsent?: boolean;
  walkover?: boolean;
  score?: string;
  cascade?: boolean;
  changesOnly?: boolean;
  requestId?: string;
  expectedVersion?: number;
}

export interface ReportResultResponse {
  draw: Draw;
}

export interface ClearResultRequest {
  drawId?: string;
  match?: number;
  cascade?: boolean;
  changesOnly?: boolean;
  requestId?: string;
  expectedVersion?: number;
}

export interface ClearResultResponse {
  draw: Draw;
}

export interface WithdrawEntrantRequest {
  drawId?: string;
  seed?: number;
  reinstate?: boolean;
  cascade?: boolean;
  changesOnly?: boolean;
  requestId?: string;
  expectedVersion?: number;
}

export interface WithdrawEntrantResponse {
  draw: Draw;
}

export interface RenameEntrantRequest {
  drawId?: string;
  seed?: number;
  name?: string;
  changesOnly?: boolean;
  requestId?: string;
  expectedVersion?: number;
}

export interface RenameEntrantResponse {
  draw: Draw;
}

export interface SetEntrantsRequest {
  drawId?: string;
  entrants?: string[];
  seeded?: number;
  randomSeed?: string;
  changesOnly?: boolean;
  requestId?: string;
  expectedVersion?: number;
}

export interface SetEntrantsResponse {
  draw: Draw;
}

export interface SetPausedRequest {
  drawId?: string;
  paused?: boolean;
  changesOnly?: boolean;
  requestId?: string;
  expectedVersion?: number;
}

export interface SetPausedResponse {
  draw: Draw;
}

export interface MoveMatchRequest {
  drawId?: string;
  match?: number;
  court?: string;
  changesOnly?: boolean;
  requestId?: string;
  expectedVersion?: number;
}

export interface MoveMatchResponse {
  draw: Draw;
}

export interface AddCourtRequest {
  drawId?: string;
  court?: string;
  changesOnly?: boolean;
  requestId?: string;
  expectedVersion?: number;
}

export interface AddCourtResponse {
  draw: Draw;
}

export interface SetCourtOpenRequest {
  drawId?: string;
  court?: string;
  open?: boolean;
  changesOnly?: boolean;
  requestId?: string;
  expectedVersion?: number;
}

export interface SetCourtOpenResponse {
  draw: Draw;
}

export interface RevokeCourtTokenRequest {
  drawId?: string;
  court?: string;
  changesOnly?: boolean;
  requestId?: string;
  expectedVersion?: number;
}

export interface RevokeCourtTokenResponse {
  draw: Draw;
}

export interface DeleteDrawRequest {
  drawId?: string;
}

export interface DeleteDrawResponse {
}

export interface DrawService {
  unary: {
    CreateDraw: { request: CreateDrawRequest; reply: CreateDrawResponse };
    ParseEntrants: { request: ParseEntrantsRequest; reply: ParseEntrantsResponse };
    GetDraw: { request: GetDrawRequest; reply: GetDrawResponse };
    ReportResult: { request: ReportResultRequest; reply: ReportResultResponse };
    ClearResult: { request: ClearResultRequest; reply: ClearResultResponse };
    WithdrawEntrant: { request: WithdrawEntrantRequest; reply: WithdrawEntrantResponse };
    RenameEntrant: { request: RenameEntrantRequest; reply: RenameEntrantResponse };
    SetEntrants: { request: SetEntrantsRequest; reply: SetEntrantsResponse };
    SetPaused: { request: SetPausedRequest; reply: SetPausedResponse };
    MoveMatch: { request: MoveMatchRequest; reply: MoveMatchResponse };
    AddCourt: { request: AddCourtRequest; reply: AddCourtResponse };
    SetCourtOpen: { request: SetCourtOpenRequest; reply: SetCourtOpenResponse };
    RevokeCourtToken: { request: RevokeCourtTokenRequest; reply: RevokeCourtTokenResponse };
    DeleteDraw: { request: DeleteDrawRequest; reply: DeleteDrawResponse };
  };
  streams: {
    WatchDraw: { request: WatchDrawRequest; reply: WatchDrawResponse };
    WatchCourts: { request: WatchCourtsRequest; reply: WatchCourtsResponse };
  };
}
