/** What everyone sees of a draw: its heading, its bracket and its standings. */

import { byId, fill, h } from "../../shared/dom.js";
import { Bracket } from "./bracket.js";
import { applyChanges } from "./wire.js";
import { formatOf, resultOf, titleOf } from "./words.js";

/** @import { DrawService, Standing } from "umpire/draw" */
/** @import { Service } from "../../shared/net/service.js" */
/** @import { Draw } from "./wire.js" */

/**
 * @typedef {object} Extras what the organiser's page adds
 * @property {(number: number) => void} [onPickMatch]
 * @property {(seed: number) => void} [onPickEntrant]
 * @property {(draw: Draw) => void} [onDraw]
 */

export class DrawView {
  #page;
  #extras;
  #bracket;
  /** @type {Draw | undefined} */
  #draw;
  /** @type {WeakMap<Standing, HTMLElement>} */
  #rows = new WeakMap();

  /**
   * @param {import("../../shared/page.js").Page} page
   * @param {Extras} [extras]
   */
  constructor(page, extras = {}) {
    this.#page = page;
    this.#extras = extras;
    this.#bracket = new Bracket(byId("bracket"), extras.onPickMatch);
  }

  /**
   * @param {Service<DrawService>} draws
   * @param {string} drawId
   */
  follow(draws, drawId) {
    return draws.watch(
      "WatchDraw",
      { drawId },
      { onMessage: ({ draw }) => this.#show(draw), onError: (error) => this.#page.fail(error, "/draw") },
    );
  }

  /** @param {import("umpire/draw").Draw} message */
  #show(message) {
    const draw = applyChanges(this.#draw, message);
    this.#draw = draw;
    document.title = `${titleOf(draw)} · Umpire`;
    fill(byId("heading"), heading(draw));
    this.#bracket.show(draw);
    fill(byId("standings"), this.#table(draw.standings));
    this.#extras.onDraw?.(draw);
    byId("draw").hidden = false;

    const results = message.changesOnly ? message.matches?.filter((match) => match.decision) : undefined;
    if (results?.length) this.#page.notices.announce(resultOf(results[0]));
  }

  /** @param {Standing[]} standings */
  #table(standings) {
    const titles = ["Place", "Entrant", "Seed", "Won", "Lost"];
    const header = titles.map((title, index) => h("th", { scope: "col", class: index > 1 && "number" }, title));
    const rows = standings.map((standing) => {
      const row = this.#rows.get(standing) ?? this.#row(standing);
      this.#rows.set(standing, row);
      return row;
    });
    return h("table", { class: "table" }, h("thead", {}, h("tr", {}, header)), h("tbody", {}, rows));
  }

  /** @param {Standing} standing */
  #row({ place, name, seed, wins, losses, withdrawn }) {
    const { onPickEntrant } = this.#extras;
    const label = onPickEntrant
      ? h("button", { id: `entrant-${seed}`, class: "link", onclick: () => onPickEntrant(seed) }, name)
      : h("bdi", {}, name);
    return h(
      "tr",
      {},
      h("td", {}, place ?? "–"),
      h("th", { scope: "row" }, label, " ", withdrawn && h("span", { class: "badge warning" }, "Withdrawn")),
      [seed, wins, losses].map((count) => h("td", { class: "number" }, count)),
    );
  }
}

/** @param {Draw} draw */
function heading(draw) {
  const [kind, state] = draw.finished ? ["good", "Finished"] : draw.paused ? ["warning", "Paused"] : ["live", "Live"];
  return [
    h(
      "p",
      { class: "eyebrow" },
      formatOf(draw),
      " ",
      h("span", { id: "state", class: `badge screen-only ${kind}` }, state),
    ),
    h("h1", {}, titleOf(draw)),
    draw.champion && h("p", { id: "champion", class: "champion" }, h("bdi", {}, draw.champion), " is the champion."),
  ];
}
