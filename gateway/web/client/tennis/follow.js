/** Follows what a page's address names: a match by `id`, or whichever match is on a `channel`. */

/** @import { Scoreboard, TennisService } from "umpire/tennis" */
/** @import { Service } from "../../shared/net/service.js" */

/**
 * @param {Service<TennisService>} tennis
 * @param {import("../../shared/address.js").Address} address
 * @param {(scoreboard: Scoreboard | undefined) => void} show
 * @param {(error: Error) => void} onError
 */
export function follow(tennis, address, show, onError) {
  const channelId = address.get("channel");
  // After a break, a screen wants the score as it is now, not a replay.
  const watcher = {
    onMessage: (/** @type {{ scoreboard?: Scoreboard }} */ message) => show(message.scoreboard),
    onError,
    resume: false,
  };
  return channelId
    ? tennis.watch("WatchChannel", { channelId }, watcher)
    : tennis.watch("WatchScoreboard", { matchId: address.get("id") ?? "" }, watcher);
}
