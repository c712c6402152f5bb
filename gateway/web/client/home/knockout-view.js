/** Shows a simulated knockout: its squares, how far it has come, and its winner. */

import { fill } from "../../shared/dom.js";
import { describe } from "../../shared/notices.js";
import { drawSquares } from "./squares.js";

export class KnockoutView {
  #parts;
  /** @type {import("./squares.js").Squares | undefined} */
  #squares;
  #total = 0;
  #played = 0;
  #frame = 0;

  /** @param {Record<"squares" | "tally" | "winner" | "verdict" | "problem", HTMLElement>} parts */
  constructor(parts) {
    this.#parts = parts;
  }

  /** @param {number[]} rounds how many matches each has */
  start(rounds) {
    const { squares, winner, verdict, problem } = this.#parts;
    for (const part of [winner, verdict, problem]) fill(part);
    this.#squares = drawSquares(squares, rounds);
    this.#total = rounds.reduce((sum, matches) => sum + matches, 0);
    this.#played = 0;
    this.#showTally();
  }

  /**
   * @param {number} round
   * @param {number} match
   * @param {string} winner
   */
  complete(round, match, winner) {
    this.#squares?.fill(round, match, winner);
    this.#played++;
    if (this.#frame === 0) this.#frame = requestAnimationFrame(() => this.#showTally());
  }

  /** @param {string} winner */
  finish(winner) {
    this.#showTally();
    fill(this.#parts.winner, winner);
    fill(this.#parts.verdict, " is the Winner.");
  }

  /** @param {unknown} error */
  fail(error) {
    if (this.#played === 0) this.start([]);
    fill(this.#parts.problem, describe(error));
  }

  #showTally() {
    this.#frame = 0;
    const { squares, tally } = this.#parts;
    fill(tally, this.#total > 0 && `${this.#played.toLocaleString()} of ${this.#total.toLocaleString()} played`);
    squares.setAttribute("aria-valuemax", String(this.#total));
    squares.setAttribute("aria-valuenow", String(this.#played));
  }
}
