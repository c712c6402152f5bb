// Generated from the protos by generate.py. Do not edit.

export type Preset =
  | "PRESET_BEGINNER"
  | "PRESET_INTERMEDIATE"
  | "PRESET_EXPERT";

export interface CreateSessionRequest {
  width?: number;
  height?: number;
  mines?: number;
  firstMove?: FirstMove;
  seed?: string;
  layout?: string[];
  preset?: Preset;
  token?: string;
}

export interface CreateSessionResponse {
  session: Session;
  token: string;
}

export interface RevealRequest {
  sessionId?: string;
  x?: number;
  y?: number;
  changesOnly?: boolean;
  requestId?: string;
  expectedVersion?: number;
}

export interface RevealResponse {
  session: Session;
  changes?: Changes;
}

export interface ChordRequest {
  sessionId?: string;
  x?: number;
  y?: number;
  changesOnly?: boolean;
  requestId?: string;
  expectedVersion?: number;
}

export interface ChordResponse {
  session: Session;
  changes?: Changes;
}

export interface SetFlagRequest {
  sessionId?: string;
  x?: number;
  y?: number;
  changesOnly?: boolean;
  requestId?: string;
  expectedVersion?: number;
  flagged?: boolean;
}

export interface SetFlagResponse {
  session: Session;
  changes?: Changes;
}

export interface GetHintRequest {
  sessionId?: string;
  area?: Area;
  requestId?: string;
  expectedVersion?: number;
}

export interface GetHintResponse {
  probabilities: number[];
  exact?: boolean;
  cell: Cell;
  safe?: boolean;
  reason: string;
  proof?: Cell[];
  proofNeedsTotal?: boolean;
  area: Area;
  session: Session;
}

export interface DeleteSessionRequest {
  sessionId?: string;
}

export interface DeleteSessionResponse {
}

export interface GetSessionRequest {
  sessionId?: string;
}

export interface GetSessionResponse {
  session: Session;
}

export interface WatchSessionRequest {
  sessionId?: string;
  afterVersion?: number;
  untilFinished?: boolean;
}

export interface WatchSessionResponse {
  version?: number;
  session: Session;
  changes?: Changes;
}

export type State =
  | "STATE_PLAYING"
  | "STATE_WON"
  | "STATE_LOST";

export type FirstMove =
  | "FIRST_MOVE_SAFE"
  | "FIRST_MOVE_OPENING"
  | "FIRST_MOVE_NO_GUESS"
  | "FIRST_MOVE_UNPROTECTED";

export interface Session {
  sessionId: string;
  version: number;
  state: State;
  width: number;
  height: number;
  mines: number;
  firstMove?: FirstMove;
  rows?: string[];
  flags: number;
  moves: number;
  hintsUsed: number;
  startTime?: string;
  elapsedMs: number;
  threeBv?: number;
  threeBvCleared?: number;
  threeBvPerSecond?: number;
  exploded?: Cell;
  seed?: string;
}

export interface Changes {
  x: number;
  y: number;
  rows: string[];
}

export interface Cell {
  x: number;
  y: number;
}

export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface MinesweeperService {
  unary: {
    CreateSession: { request: CreateSessionRequest; reply: CreateSessionResponse };
    Reveal: { request: RevealRequest; reply: RevealResponse };
    Chord: { request: ChordRequest; reply: ChordResponse };
    SetFlag: { request: SetFlagRequest; reply: SetFlagResponse };
    GetHint: { request: GetHintRequest; reply: GetHintResponse };
    DeleteSession: { request: DeleteSessionRequest; reply: DeleteSessionResponse };
    GetSession: { request: GetSessionRequest; reply: GetSessionResponse };
  };
  streams: {
    WatchSession: { request: WatchSessionRequest; reply: WatchSessionResponse };
  };
}
