/**
 * Follows one court. The page's one stream is the venue's, which has live scores but no secrets;
 * whenever the court's matches change, the draw is read again for their scorers' tokens.
 */

import { RpcError } from "../../shared/net/errors.js";
import { applyChanges } from "./wire.js";

/** @import { VenueService, WatchVenueResponse } from "umpire/coordinator" */
/** @import { Court, DrawService, Match } from "umpire/draw" */
/** @import { Scoreboard, TennisService } from "umpire/tennis" */
/** @import { Service } from "../../shared/net/service.js" */
/** @import { Draw } from "./wire.js" */

/** @typedef {{ match: Match, scoreboard: Scoreboard | undefined }} Fixture */
/** @typedef {{ draw: Draw, court: Court, current: Fixture | undefined, last: Fixture | undefined }} CourtState */

export class CourtFeed {
  #services;
  #drawId;
  #number;
  /** @type {Draw | undefined} */
  #draw;
  /** @type {Map<string | undefined, Scoreboard>} by tennis match */
  #scoreboards = new Map();
  /** @type {Scoreboard | undefined} the last that the venue sent */
  #streamed;
  /** What the venue last said of this court, its score aside. */
  #lastSummary = "";
  /** @type {(state: CourtState) => void} */
  #onChange = () => undefined;

  /**
   * @param {{ draws: Service<DrawService>, venue: Service<VenueService>, tennis: Service<TennisService> }} services `draws` has the court's token
   * @param {string} drawId
   * @param {number} number
   */
  constructor(services, drawId, number) {
    this.#services = services;
    this.#drawId = drawId;
    this.#number = number;
  }

  /**
   * @param {(state: CourtState) => void} onChange
   * @param {(error: RpcError) => void} onError
   */
  follow(onChange, onError) {
    this.#onChange = onChange;
    /** @returns {Promise<void>} */
    const refresh = () =>
      this.#refresh().catch((error) => {
        if (error.isTransient) return refresh();
        watch.stop();
        onError(error);
      });
    const onMessage = (/** @type {WatchVenueResponse} */ venue) => this.#takeVenue(venue) && refresh();
    const watch = this.#services.venue.watch("WatchVenue", { drawId: this.#drawId }, { onMessage, onError });
    // A match under way can be scored to its end even while the coordinator is down.
    refresh();
  }

  /**
   * Sends a command to one of this court's tennis matches, with that match's token.
   *
   * @param {import("../tennis/pad.js").Command} method
   * @param {{ matchId?: string, expectedVersion?: number }} request
   * @returns {Promise<{ scoreboard: Scoreboard }>}
   */
  async send(method, request) {
    const token = this.#draw?.matches.find((match) => match.tennisMatchId === request.matchId)?.scorerToken;
    const reply = await this.#services.tennis.withToken(token).command(method, request);
    this.#keepNewest(reply.scoreboard);
    return reply;
  }

  /**
   * @param {WatchVenueResponse} venue
   * @returns {boolean} whether anything but the score has changed
   */
  #takeVenue({ courts, paused, finished, suspension, notices, nextMatches }) {
    const { scoreboard, ...court } = courts?.find(({ number }) => number === this.#number) ?? { name: "" };
    const next = nextMatches?.find(({ plannedCourt }) => plannedCourt === court.name);
    if (scoreboard) {
      // The venue's own versions go back only when a match is restored from a backup.
      const { matchId, version = 0 } = this.#streamed ?? {};
      if (scoreboard.matchId === matchId && scoreboard.version < version) this.#scoreboards.delete(matchId);
      this.#streamed = scoreboard;
      this.#keepNewest(scoreboard);
    }
    const before = this.#lastSummary;
    this.#lastSummary = JSON.stringify(
      [court, paused, finished, suspension, notices, scoreboard?.tokenReissues, !scoreboard && next],
      // This moves as the match goes on, and the page does not show it.
      (key, value) => (key === "plannedEndTime" ? undefined : value),
    );
    return this.#lastSummary !== before;
  }

  async #refresh() {
    const known = this.#draw;
    const reply = await this.#services.draws.call("GetDraw", { drawId: this.#drawId });
    const draw = applyChanges(undefined, reply.draw);
    const court = draw.courts?.find(({ number }) => number === this.#number);
    if (!court?.token) throw new RpcError({ code: "permission_denied" });
    // A lower version is stale if another read overtook this one, and otherwise comes from a backup.
    if (this.#draw !== known && draw.version < (this.#draw?.version ?? 0)) return;
    this.#draw = draw;
    this.#notify();
    for (const number of [court.match, court.lastMatch]) {
      const matchId = draw.byNumber.get(number)?.tennisMatchId;
      if (matchId) this.#keepNewest((await this.#services.tennis.call("GetScoreboard", { matchId })).scoreboard);
    }
  }

  /**
   * Replies and the stream overtake each other, so the higher version wins.
   *
   * @param {Scoreboard} scoreboard
   */
  #keepNewest(scoreboard) {
    if (scoreboard.version <= (this.#scoreboards.get(scoreboard.matchId)?.version ?? 0)) return;
    this.#scoreboards.set(scoreboard.matchId, scoreboard);
    this.#notify();
  }

  #notify() {
    const draw = this.#draw;
    const court = draw?.courts.find(({ number }) => number === this.#number);
    if (!draw || !court) return;
    const [current, last] = [court.match, court.lastMatch].map((number) => {
      const match = draw.byNumber.get(number);
      return match && { match, scoreboard: this.#scoreboards.get(match.tennisMatchId) };
    });
    this.#onChange({ draw, court, current, last });
  }
}
