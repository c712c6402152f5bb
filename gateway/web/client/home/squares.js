/** A square for each match, round by round. */

import { fill, h } from "../../shared/dom.js";

/** @typedef {{ fill(round: number, match: number, winner: string): void }} Squares */

/** Past this many first-round matches, laying out an element for each would freeze a phone. */
const MOST_ELEMENTS = 2048;
const SIDE = { least: 7, most: 32 };

/**
 * @param {HTMLElement} parent
 * @param {number[]} rounds how many matches each has
 * @returns {Squares}
 */
export function drawSquares(parent, rounds) {
  return rounds[0] > MOST_ELEMENTS ? new PaintedSquares(parent, rounds) : new ElementSquares(parent, rounds);
}

class ElementSquares {
  #rounds;

  /**
   * @param {HTMLElement} parent
   * @param {number[]} rounds
   */
  constructor(parent, rounds) {
    const fitting = Math.floor(parent.clientWidth / (rounds[0] ?? 1)) - 2;
    parent.classList.toggle("bracket", fitting >= SIDE.least);
    parent.style.setProperty("--side", `${Math.max(SIDE.least, Math.min(fitting, SIDE.most))}px`);
    this.#rounds = rounds.map((length) => Array.from({ length }, () => h("div", { class: "square" })));
    fill(
      parent,
      this.#rounds.map((squares) => h("div", { class: "round" }, squares)),
    );
  }

  /** @type {Squares["fill"]} */
  fill(round, match, winner) {
    const square = this.#rounds[round][match];
    square.classList.add("done");
    square.title = winner;
  }
}

class PaintedSquares {
  #context;
  #columns;
  #pitch;
  /** The line on which each round starts. */
  #tops = [0];

  /**
   * @param {HTMLElement} parent
   * @param {number[]} rounds
   */
  constructor(parent, rounds) {
    const width = Math.round(parent.clientWidth * devicePixelRatio);
    this.#pitch = Math.max(3, Math.floor(width / Math.sqrt(4 * rounds[0])));
    this.#columns = Math.floor(width / this.#pitch);
    for (const [round, matches] of rounds.entries()) {
      this.#tops.push(this.#tops[round] + Math.ceil(matches / this.#columns) + 2);
    }
    const canvas = h("canvas", { width, height: this.#tops[rounds.length] * this.#pitch });
    fill(parent, canvas);
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

    const colours = getComputedStyle(parent);
    this.#context.fillStyle = this.#pattern(colours.getPropertyValue("--line"));
    for (const [round, matches] of rounds.entries()) {
      const lines = Math.floor(matches / this.#columns);
      this.#paint(0, this.#tops[round], this.#columns, lines);
      this.#paint(0, this.#tops[round] + lines, matches % this.#columns, 1);
    }
    this.#context.fillStyle = colours.getPropertyValue("--ball");
  }

  /** @type {Squares["fill"]} */
  fill(round, match) {
    this.#paint(match % this.#columns, this.#tops[round] + Math.floor(match / this.#columns), 1, 1);
  }

  /**
   * @param {number} column
   * @param {number} line
   * @param {number} columns
   * @param {number} lines
   */
  #paint(column, line, columns, lines) {
    const pitch = this.#pitch;
    this.#context.fillRect(column * pitch, line * pitch, columns * pitch - 1, lines * pitch - 1);
  }

  /**
   * One empty square, to repeat.
   *
   * @param {string} colour
   */
  #pattern(colour) {
    const tile = h("canvas", { width: this.#pitch, height: this.#pitch });
    const context = /** @type {CanvasRenderingContext2D} */ (tile.getContext("2d"));
    context.fillStyle = colour;
    context.fillRect(0, 0, this.#pitch - 1, this.#pitch - 1);
    return this.#context.createPattern(tile, "repeat") ?? colour;
  }
}
