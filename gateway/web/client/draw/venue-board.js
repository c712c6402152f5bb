/** Every court's live score, who is next and when, and the champions, for a television. */

import { showAnnouncements } from "../../shared/announcements.js";
import { Clock } from "../../shared/clock.js";
import { fill, h } from "../../shared/dom.js";
import { Board } from "../tennis/board.js";
import { billingOf, dotted, nameOf, resultOf, sideOf, titleOf } from "./words.js";

/** @import { VenueCourt, WatchVenueResponse as Venue } from "umpire/coordinator" */
/** @import { Match } from "umpire/draw" */

export class VenueBoard {
  #parts;
  /** @type {CourtTile[]} */
  #tiles = [];

  /** @param {Record<"title" | "state" | "announcements" | "champions" | "courts" | "next", HTMLElement>} parts */
  constructor(parts) {
    this.#parts = parts;
  }

  /** @param {Venue} venue */
  show(venue) {
    const clock = new Clock(venue.timeZone);
    this.#showHeading(venue);
    showAnnouncements(this.#parts.announcements, venue, clock);
    this.#showCourts(venue, clock);

    const items = (venue.nextMatches ?? []).map((match) => {
      const booking = match.plannedTime && dotted(clock.when(match.plannedTime), match.plannedCourt);
      return h(
        "li",
        {},
        h("p", { class: "name booking" }, booking && h("strong", {}, booking), billingOf(venue, match)),
        sides(match),
      );
    });
    fill(this.#parts.next, items.length > 0 ? items : h("li", { class: "muted" }, "Nobody is waiting."));
  }

  /** @param {Venue} venue */
  #showHeading(venue) {
    const { title, state, champions } = this.#parts;
    const { events = [], finished, suspension, paused } = venue;
    const champion = events.length === 1 && venue.champion;
    const status = finished ? "Finished" : suspension ? "Suspended" : paused ? "Play is paused" : "Live";
    document.title = `${titleOf(venue)} · Umpire`;
    fill(title, champion ? [h("bdi", { id: "champion" }, champion), " is the champion."] : titleOf(venue));
    fill(state, champion ? titleOf(venue) : status);
    const decided = champion ? [] : events.filter((event) => event.champion);
    fill(
      champions,
      decided.map((event) =>
        h(
          "li",
          {},
          h("p", { class: "eyebrow name" }, `Champion · ${nameOf(event)}`),
          h("p", { class: "name" }, event.champion),
        ),
      ),
    );
    champions.parentElement?.classList.toggle("honours", Boolean(finished) && decided.length > 0);
    champions.style.setProperty("--count", String(decided.length));
  }

  /**
   * @param {Venue} venue
   * @param {Clock} clock
   */
  #showCourts(venue, clock) {
    const { courts } = this.#parts;
    const courtless = (venue.courtlessMatches ?? []).map((live) => ({ name: `Match ${live.match.number}`, ...live }));
    const all = [...(venue.courts ?? []), ...courtless];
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
    for (const [index, court] of all.entries()) this.#tiles[index].show(court, venue, clock);
  }
}

class CourtTile {
  #caption = h("header");
  #score = h("div");
  #board = new Board(this.#score, { compact: true });
  #withoutScore = h("div", { class: "no-score" });
  element = h("article", { class: "venue-court" }, this.#caption, this.#score, this.#withoutScore);

  /**
   * @param {Omit<VenueCourt, "number">} court
   * @param {Venue} venue
   * @param {Clock} clock
   */
  show({ name, open, match, scoreboard, lastMatch }, venue, clock) {
    const due = venue.nextMatches?.find(({ plannedCourt }) => plannedCourt === name)?.plannedTime;
    const idle = !open ? "Closed" : dotted("Free", due && `next match ${clock.when(due)}`);
    fill(
      this.#caption,
      h("h2", { class: "name" }, name),
      h("p", { class: "name" }, match ? billingOf(venue, match) : idle),
    );
    this.#score.hidden = !scoreboard;
    this.#withoutScore.hidden = Boolean(scoreboard);
    // The banner above says that play is suspended, so no court needs to.
    if (scoreboard) this.#board.show({ ...scoreboard, suspension: undefined });
    else fill(this.#withoutScore, match ? sides(match) : lastMatch && h("p", { class: "muted" }, resultOf(lastMatch)));
  }
}

/** @param {Match} match */
function sides(match) {
  return match.slots.map((slot) => h("p", { class: "name entrant" }, sideOf(slot)));
}
