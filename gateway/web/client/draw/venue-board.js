/** Every court's live score, and who is next, for a television. */

import { fill, h } from "../../shared/dom.js";
import { Board } from "../tennis/board.js";
import { resultOf, sideOf, titleOf } from "./words.js";

/** @import { VenueCourt, WatchVenueResponse } from "umpire/coordinator" */
/** @import { Match } from "umpire/draw" */

const NEXT_SHOWN = 5;

export class VenueBoard {
  #parts;
  /** @type {CourtTile[]} */
  #tiles = [];

  /** @param {Record<"title" | "state" | "courts" | "next", HTMLElement>} parts */
  constructor(parts) {
    this.#parts = parts;
  }

  /** @param {WatchVenueResponse} venue */
  show(venue) {
    const { title, state, courts, next } = this.#parts;
    const { nextMatches = [], courtlessMatches = [] } = venue;
    const courtless = courtlessMatches.map((live) => ({ name: `Match ${live.match.number}`, ...live }));
    const all = [...(venue.courts ?? []), ...courtless];
    document.title = `${titleOf(venue)} · Umpire`;
    fill(title, venue.champion ? [h("bdi", { id: "champion" }, venue.champion), " is the champion."] : titleOf(venue));
    fill(
      state,
      venue.champion ? titleOf(venue) : venue.finished ? "Finished" : venue.paused ? "Play is paused" : "Live",
    );

    if (all.length !== this.#tiles.length) {
      this.#tiles = all.map(() => new CourtTile());
      const columns = Math.ceil(Math.sqrt(all.length / 3));
      courts.style.setProperty("--columns", String(columns));
      courts.style.setProperty("--rows", String(Math.max(2, Math.ceil(all.length / columns))));
      fill(
        courts,
        this.#tiles.map((tile) => tile.element),
      );
    }
    for (const [index, court] of all.entries()) this.#tiles[index].show(court);

    const waiting = nextMatches.slice(0, all.length > 0 ? NEXT_SHOWN : undefined);
    const items = waiting.map((match) => h("li", {}, h("p", { class: "eyebrow" }, match.roundName), sides(match)));
    fill(next, items.length > 0 ? items : h("li", { class: "muted" }, "Nobody is waiting."));
  }
}

class CourtTile {
  #caption = h("header");
  #score = h("div");
  #board = new Board(this.#score, { compact: true });
  #withoutScore = h("div", { class: "no-score" });
  element = h("article", { class: "venue-court" }, this.#caption, this.#score, this.#withoutScore);

  /** @param {Omit<VenueCourt, "number">} court */
  show({ name, open, match, scoreboard, lastMatch }) {
    const status = match?.roundName ?? (open ? "Free" : "Closed");
    fill(this.#caption, h("h2", { class: "name" }, name), h("p", { class: "name" }, status));
    this.#score.hidden = !scoreboard;
    this.#withoutScore.hidden = Boolean(scoreboard);
    if (scoreboard) this.#board.show(scoreboard);
    else fill(this.#withoutScore, match ? sides(match) : lastMatch && h("p", { class: "muted" }, resultOf(lastMatch)));
  }
}

/** @param {Match} match */
function sides(match) {
  return match.slots.map((slot) => h("p", { class: "name entrant" }, sideOf(slot)));
}
