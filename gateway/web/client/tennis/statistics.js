/** A match's statistics, fetched only while someone has them open. */

import { fill, h } from "../../shared/dom.js";
import { SIDES, sideName } from "./scoreboard.js";

/** @import { Scoreboard, SideStatistics, TennisService } from "umpire/tennis" */
/** @import { Service } from "../../shared/net/service.js" */

/**
 * Each row's label, its field, and the field that it is out of.
 *
 * @type {[string, keyof SideStatistics, (keyof SideStatistics)?][]}
 */
const ROWS = [
  ["Points won", "pointsWon"],
  ["Service points won", "servicePointsWon", "servicePoints"],
  ["Return points won", "returnPointsWon", "returnPoints"],
  ["Break points saved", "breakPointsSaved", "breakPointsFaced"],
  ["Break points converted", "breakPointsConverted", "breakPoints"],
  ["Aces", "aces"],
  ["Double faults", "doubleFaults"],
  ["Winners", "winners"],
  ["Errors", "errors"],
  ["Longest run", "longestRun"],
];

export class Statistics {
  #details;
  #tennis;
  #table = h("table", { class: "table statistics" });
  #loading = new AbortController();
  /** @type {Scoreboard | undefined} */
  #scoreboard;

  /**
   * @param {HTMLDetailsElement} details
   * @param {Service<TennisService>} tennis
   */
  constructor(details, tennis) {
    this.#details = details;
    this.#tennis = tennis;
    details.append(this.#table);
    details.addEventListener("toggle", () => this.#refresh());
  }

  /** @param {Scoreboard} scoreboard */
  show(scoreboard) {
    this.#scoreboard = scoreboard;
    this.#refresh();
  }

  async #refresh() {
    const scoreboard = this.#scoreboard;
    if (!scoreboard || !this.#details.open) return;
    this.#loading.abort();
    this.#loading = new AbortController();
    const request = { matchId: scoreboard.matchId };
    // The page's stream reports a match that is gone or a server that is down.
    const reply = await this.#tennis.call("GetStatistics", request, this.#loading.signal).catch(() => undefined);
    const sides = reply?.sides;
    if (!sides) return;

    const names = SIDES.map((side) => h("th", { scope: "col", class: "number name" }, sideName(scoreboard, side)));
    const rows = ROWS.map(([label, field, outOf]) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, label),
        sides.map((side) => h("td", { class: "number" }, side[field], outOf && ` of ${side[outOf]}`)),
      ),
    );
    fill(this.#table, h("thead", {}, h("tr", {}, h("td"), names)), h("tbody", {}, rows));
  }
}
