/** One day of the order of play: a column for each court, with time running down. */

import { MINUTE } from "../../../shared/clock.js";
import { h } from "../../../shared/dom.js";

/** @import { Court, Match } from "umpire/draw" */
/** @import { Clock } from "../../../shared/clock.js" */

/** @typedef {Match & Required<Pick<Match, "plannedTime" | "plannedEndTime" | "plannedCourt">>} Planned */

/** The drawn height of the shortest match, which is enough for its caption, two names and a line of marks. */
const LEAST_REM = 5.5;
/** A dropped match starts on one of these marks. */
const SNAP_MINUTES = 5;

export class DayGrid {
  #courts;
  #clock;
  /** When the grid begins. */
  #origin;
  /** How many minutes past the hour that is. */
  #pastHour;
  #remPerMinute;
  #cards = h("ol", { class: "slots" });
  #target = h("p", { class: "drop-target", hidden: true });
  #now = h("div", { class: "now", hidden: true });
  #minutes = 0;

  /**
   * @param {Court[]} courts
   * @param {Clock} clock
   * @param {Planned[]} matches in order of time
   * @param {(match: Planned) => HTMLElement} card
   */
  constructor(courts, clock, matches, card) {
    this.#courts = courts;
    this.#clock = clock;
    const first = Math.floor(Date.parse(matches[0].plannedTime) / MINUTE) * MINUTE;
    const shortest = Math.max(10, Math.min(60, ...matches.filter((match) => !match.court).map(lengthOf)));
    this.#remPerMinute = LEAST_REM / shortest;
    // On the hour, unless that would open the day with more than a card's height of nothing.
    const minute = Number(clock.time(first).slice(-2));
    this.#pastHour = Math.max(0, Math.ceil((minute - shortest) / SNAP_MINUTES) * SNAP_MINUTES);
    this.#origin = first - (minute - this.#pastHour) * MINUTE;

    // A match that overruns pushes the next on its court down the page, so that no card hides another.
    const filledTo = courts.map(() => 0);
    for (const match of matches) {
      const column = courts.findIndex(({ name }) => name === match.plannedCourt);
      const from = Math.max(this.#minuteOf(match.plannedTime), filledTo[column]);
      filledTo[column] = Math.max(this.#minuteOf(match.plannedEndTime), from + shortest);
      this.#cards.append(h("li", box(column, from, filledTo[column]), card(match)));
    }
    // The spare room at the foot is where a match is dropped to play last.
    this.#minutes = Math.max(...filledTo) + shortest / 2;
    this.element = this.#frame();
    this.showNow();
  }

  showNow() {
    const minute = this.#minuteOf(Date.now());
    this.#now.hidden = minute < 0 || minute > this.#minutes;
    this.#now.style.setProperty("--from", String(minute));
  }

  /**
   * Lets cards be dropped here, and shows where one would land.
   *
   * @param {() => { match: Planned, grip: number } | undefined} dragged with how far below its top it is held, in pixels
   * @param {(match: Planned, court: string, time: string) => void} onDrop
   */
  acceptDrops(dragged, onDrop) {
    /** @param {DragEvent} event */
    const landing = (event) => {
      const held = dragged();
      if (!held) return undefined;
      event.preventDefault();
      const area = this.#cards.getBoundingClientRect();
      const across = Math.floor(((event.clientX - area.left) / area.width) * this.#courts.length);
      const column = Math.min(Math.max(across, 0), this.#courts.length - 1);
      const down = ((event.clientY - held.grip - area.top) / area.height) * this.#minutes;
      const minute = Math.max(0, Math.round(down / SNAP_MINUTES) * SNAP_MINUTES);
      return { match: held.match, column, minute, time: new Date(this.#origin + minute * MINUTE).toISOString() };
    };
    this.element.addEventListener("dragover", (event) => {
      const place = landing(event);
      if (!place) return;
      const variables = box(place.column, place.minute, place.minute + lengthOf(place.match));
      for (const [name, value] of Object.entries(variables)) this.#target.style.setProperty(name, String(value));
      this.#target.textContent = this.#clock.time(place.time);
      this.#target.hidden = false;
    });
    this.element.addEventListener("dragleave", () => this.#target.toggleAttribute("hidden", true));
    this.element.addEventListener("drop", (event) => {
      const place = landing(event);
      this.#target.hidden = true;
      if (place) onDrop(place.match, this.#courts[place.column].name, place.time);
    });
  }

  #frame() {
    const hours = Array.from({ length: Math.ceil((this.#pastHour + this.#minutes) / 60) }, (_, hour) => {
      const from = Math.max(0, hour * 60 - this.#pastHour);
      return h("span", { "--from": from }, this.#clock.time(this.#origin + from * MINUTE));
    });
    const names = this.#courts.map(({ name }) => h("span", { class: "name" }, name));
    const closures = this.#courts.flatMap((court, column) =>
      (court.open ? (court.unavailable ?? []) : [{}]).flatMap(({ startTime, endTime }) => {
        const from = Math.max(0, startTime ? this.#minuteOf(startTime) : 0);
        const to = Math.min(this.#minutes, endTime ? this.#minuteOf(endTime) : this.#minutes);
        const label = court.open ? "Unavailable" : "Closed";
        return from < to ? [h("p", { class: "closure", ...box(column, from, to) }, label)] : [];
      }),
    );
    const size = {
      "--courts": this.#courts.length,
      "--minutes": this.#minutes,
      "--past-hour": this.#pastHour,
      "--minute": `${this.#remPerMinute}rem`,
    };
    return h(
      "div",
      { class: "day-grid", ...size },
      h("div", { class: "court-names", "aria-hidden": true }, names),
      h("div", { class: "hours", "aria-hidden": true }, hours),
      h("div", { class: "day-body" }, closures, this.#now, this.#cards, this.#target),
    );
  }

  /** @param {import("../../../shared/clock.js").Instant} instant */
  #minuteOf(instant) {
    return (new Date(instant).getTime() - this.#origin) / MINUTE;
  }
}

/** @param {Planned} match */
function lengthOf({ plannedTime, plannedEndTime }) {
  return (Date.parse(plannedEndTime) - Date.parse(plannedTime)) / MINUTE;
}

/**
 * @param {number} column
 * @param {number} from in minutes from the top of the grid
 * @param {number} to
 */
function box(column, from, to) {
  return { "--court": column, "--from": from, "--length": to - from };
}
