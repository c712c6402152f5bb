/** The fields that put a table's tie-breaks in order. */

import { h } from "../../../shared/dom.js";
import { select } from "../../../shared/fields.js";
import { TIE_BREAKS } from "../words.js";

/** @import { TieBreak } from "umpire/draw" */

/** @type {TieBreak[]} */
const USUAL = ["TIE_BREAK_HEAD_TO_HEAD", "TIE_BREAK_SET_DIFFERENCE", "TIE_BREAK_GAME_DIFFERENCE"];

export class TieBreakFields {
  #steps;

  /** @param {TieBreak[]} [chosen] */
  constructor(chosen = USUAL) {
    const options = Object.entries(TIE_BREAKS).filter(([value]) => value !== "TIE_BREAK_ORGANISER");
    this.#steps = Array.from({ length: Math.max(chosen.length, USUAL.length) }, (_, index) =>
      select(index === 0 ? options : [["", "Nothing more"], ...options], chosen[index], {
        "aria-label": `Tie-break ${index + 1}`,
      }),
    );
    this.element = h(
      "fieldset",
      {},
      h("legend", {}, "Entrants with as many wins are parted by"),
      h(
        "ol",
        { class: "tie-breaks" },
        this.#steps.map((step) => h("li", {}, step)),
      ),
    );
  }

  read() {
    return /** @type {TieBreak[]} */ (this.#steps.map(({ value }) => value).filter(Boolean));
  }
}
