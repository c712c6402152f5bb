/** The draw's messages as JSON. Zeros, empty strings and empty lists are left out on the wire. */

export const DRAW_SERVICE = "umpire.draw.v1.DrawService";
export const VENUE_SERVICE = "umpire.coordinator.v1.VenueService";

/** @import { Scoreboard } from "../tennis/scoreboard.js" */

/** @typedef {{ seed?: number, name?: string, bye?: boolean, winnerOf?: number, loserOf?: number }} Slot */

/**
 * @typedef {object} Match
 * @property {number} number
 * @property {number} round
 * @property {string} roundName
 * @property {"STAGE_MAIN" | "STAGE_LOSERS" | "STAGE_FINAL" | "STAGE_THIRD_PLACE"} stage
 * @property {Slot[]} slots
 * @property {`MATCH_STATE_${"WAITING" | "READY" | "PLAYING" | "DONE"}`} state
 * @property {number} [winnerSeed]
 * @property {`DECISION_${"PLAYED" | "BYE" | "WALKOVER" | "WITHDRAWAL" | "BOTH_ABSENT"}`} [decision]
 * @property {string} [score]
 * @property {string} [court]
 * @property {string} [tennisMatchId]
 * @property {string} [scorerToken]
 * @property {`CONFLICT_${"RESULT_UNDONE" | "CORRECTION_REFUSED"}`} [conflict]
 * @property {number[]} [conflictWith]
 */

/** @typedef {{ place?: number, seed: number, name: string, wins: number, losses: number, withdrawn?: boolean }} Standing */
/** @typedef {{ number: number, name: string, open?: boolean, match?: number, lastMatch?: number, token?: string }} Court */

/**
 * @typedef {object} Draw
 * @property {string} drawId
 * @property {number} version
 * @property {boolean} [changesOnly]
 * @property {string} [name]
 * @property {`DRAW_FORMAT_${"SINGLE_ELIMINATION" | "DOUBLE_ELIMINATION" | "ROUND_ROBIN"}`} format
 * @property {string} [tennisFormat]
 * @property {boolean} [paused]
 * @property {boolean} [entrantsFixed]
 * @property {boolean} [finished]
 * @property {string} [champion]
 * @property {number} matchCount
 * @property {Match[]} matches
 * @property {Standing[]} standings
 * @property {Court[]} courts
 * @property {number[]} nextMatches
 * @property {boolean} [changePending]
 * @property {boolean} [entrantsRefused]
 */

/** @typedef {{ number: number, name: string, open?: boolean, match?: Match, scoreboard?: Scoreboard, lastMatch?: Match }} VenueCourt */

/**
 * @typedef {object} Venue
 * @property {string} [name]
 * @property {boolean} [paused]
 * @property {boolean} [finished]
 * @property {string} [champion]
 * @property {VenueCourt[]} [courts]
 * @property {Match[]} [nextMatches]
 * @property {{ match: Match, scoreboard?: Scoreboard }[]} [courtlessMatches]
 */

/**
 * The draw after one message of WatchDraw. Matches that did not change keep their identity.
 *
 * @param {Draw | undefined} before
 * @param {Draw} message
 * @returns {Draw}
 */
export function applyChanges(before, message) {
  const kept = message.changesOnly ? before : undefined;
  const matches = kept?.matches.slice(0, message.matchCount) ?? [];
  for (const match of message.matches ?? []) matches[match.number - 1] = match;

  const bySeed = new Map([...(kept?.standings ?? []), ...(message.standings ?? [])].map((one) => [one.seed, one]));
  const standings = [...bySeed.values()].sort((a, b) => (a.place ?? 0) - (b.place ?? 0) || a.seed - b.seed);
  return { ...message, matches, standings, courts: message.courts ?? [], nextMatches: message.nextMatches ?? [] };
}
