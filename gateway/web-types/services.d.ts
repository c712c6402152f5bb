// Generated from the protos by generate.py. Do not edit.
import type * as coordinator from "./coordinator.js";
import type * as draw from "./draw.js";
import type * as minesweeper from "./minesweeper.js";
import type * as poker from "./poker.js";
import type * as tennis from "./tennis.js";
import type * as tournament from "./tournament.js";

export interface Services {
  "umpire.coordinator.v1.CoordinatorService": coordinator.CoordinatorService;
  "umpire.coordinator.v1.VenueService": coordinator.VenueService;
  "umpire.draw.v1.DrawService": draw.DrawService;
  "umpire.minesweeper.v1.MinesweeperService": minesweeper.MinesweeperService;
  "umpire.poker.v1.PokerService": poker.PokerService;
  "umpire.tennis.v1.TennisService": tennis.TennisService;
  "umpire.tournament.v1.TournamentService": tournament.TournamentService;
}
