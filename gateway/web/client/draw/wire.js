/** Puts a whole draw together from the changes that the server sends. */

export const DRAW_SERVICE = "umpire.draw.v1.DrawService";
export const VENUE_SERVICE = "umpire.coordinator.v1.VenueService";

/** @import * as wire from "umpire/draw" */

/** @typedef {wire.Draw & Required<Pick<wire.Draw, "matches" | "standings" | "courts" | "nextMatches">>} Draw a whole one */

/**
 * The draw after one message of WatchDraw. Matches that did not change keep their identity.
 *
 * @param {Draw | undefined} before
 * @param {wire.Draw} message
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
