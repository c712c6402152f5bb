/** The organiser's page: the draw as everyone sees it, and the controls around it. */

import { askToConfirm } from "../../shared/dialogs.js";
import { byId, fill, h } from "../../shared/dom.js";
import { CourtsPanel } from "./courts-panel.js";
import { DrawView } from "./draw-view.js";
import { editEntrant, editEntrants } from "./entrant-dialogs.js";
import { organiserLink, publicLinks } from "./links.js";
import { editMatch } from "./match-dialog.js";
import { matchesNamed, pairingOf } from "./words.js";

/** @import { Draw } from "./wire.js" */

const CONFLICTS = {
  CONFLICT_RESULT_UNDONE: "its scorer took the result back",
  CONFLICT_CORRECTION_REFUSED: "your correction was dropped",
};

export class Organiser {
  #page;
  #desk;
  #courts;

  /**
   * @param {import("../../shared/page.js").Page} page
   * @param {import("./desk.js").Desk} desk
   */
  constructor(page, desk) {
    this.#page = page;
    this.#desk = desk;
    this.#courts = new CourtsPanel(byId("courts"), page, desk, (number) => this.#pickMatch(number));
  }

  start() {
    const view = new DrawView(this.#page, {
      onPickMatch: (number) => this.#pickMatch(number),
      onPickEntrant: (seed) => this.#act((draw) => editEntrant(this.#desk, draw, seed)),
      onDraw: (draw) => this.#show(draw),
    });
    view.follow(this.#desk.draws, this.#desk.drawId);
    byId("delete").addEventListener("click", () => this.#act(() => this.#delete()));
  }

  /** @param {Draw} draw */
  #show(draw) {
    const { drawId, token } = this.#desk;
    if (!this.#desk.draw) this.#page.tokens.save("draw", drawId, token, draw.name);
    this.#desk.draw = draw;
    const pause = () => this.#act(() => this.#desk.send("SetPaused", { paused: !draw.paused }));
    const edit = () => this.#act((draw) => editEntrants(this.#desk, draw));
    const share = () =>
      this.#page.share.dialog("Share this draw", ...publicLinks(drawId), organiserLink(drawId, token));
    fill(
      byId("controls"),
      !draw.finished &&
        h(
          "button",
          { id: "pause", class: draw.paused && "primary", onclick: pause },
          draw.paused ? "Start play" : "Pause",
        ),
      !draw.entrantsFixed && h("button", { id: "edit-entrants", onclick: edit }, "Edit entrants"),
      h("button", { id: "share", onclick: share }, "Share"),
      h("button", { id: "print", onclick: () => window.print() }, "Print"),
    );
    fill(byId("warnings"), this.#warnings(draw));
    this.#courts.show(draw);
  }

  /** @param {Draw} draw */
  #warnings(draw) {
    const conflicts = draw.matches.flatMap((match) => {
      if (!match.conflict) return [];
      const settle = h("button", { class: "small", onclick: () => this.#pickMatch(match.number) }, "Settle it");
      const later = `${matchesNamed(match.conflictWith ?? [])} had begun by then`;
      const text = `Match ${match.number}, ${pairingOf(match)}: ${CONFLICTS[match.conflict]}, and ${later}.`;
      return h("div", { class: "error row spread" }, text, settle);
    });
    return [
      ...conflicts,
      draw.entrantsRefused && h("p", { class: "error" }, "The new entrants came too late: a point had been scored."),
      draw.changePending && h("p", { class: "callout" }, "Your change takes effect once its live matches are stopped."),
    ];
  }

  /** @param {number} number */
  #pickMatch(number) {
    this.#act((draw) => editMatch(this.#desk, this.#page.share, draw, draw.matches[number - 1]));
  }

  async #delete() {
    if (!(await askToConfirm("Delete this draw?", "Its results and all its links are lost for good.", "Delete")))
      return;
    await this.#desk.draws.call("DeleteDraw", { drawId: this.#desk.drawId });
    this.#page.tokens.forget("draw", this.#desk.drawId);
    this.#page.address.go("/draw");
  }

  /** @param {(draw: Draw) => Promise<unknown>} action given the draw as it now stands */
  #act(action) {
    const draw = this.#desk.draw;
    if (draw) this.#page.notices.attempt(() => action(draw));
  }
}
