/** Turns clicks, touches and keys on the board into what the player means. */

/** @import { Cell } from "umpire/minesweeper" */

/**
 * @typedef {object} Actions
 * @property {(cell: Cell) => void} open
 * @property {(cell: Cell) => void} flag
 * @property {() => void} hint
 * @property {(cell: Cell, around: boolean) => void} read say what a cell, or those around it, show
 * @property {(cell: Cell) => boolean} exists
 */

const LONG_PRESS_MS = 400;
/** How far a pointer may slip, in CSS pixels, and still be pressing. */
const SLIP = 10;
const ARROWS = new Map([
  ["arrowleft", [-1, 0]],
  ["arrowright", [1, 0]],
  ["arrowup", [0, -1]],
  ["arrowdown", [0, 1]],
]);

export class Controls {
  #viewport;
  #actions;
  #cursor = { x: 0, y: 0 };
  /** @type {{ cell: Cell, from: PointerEvent, timer: number | undefined } | undefined} */
  #press;

  /**
   * @param {import("./viewport.js").Viewport} viewport
   * @param {Actions} actions
   */
  constructor(viewport, actions) {
    this.#viewport = viewport;
    this.#actions = actions;
    const { scroller } = viewport;
    scroller.addEventListener("pointerdown", (event) => this.#down(event));
    scroller.addEventListener("pointermove", (event) => this.#slide(event));
    scroller.addEventListener("pointerup", (event) => this.#up(event));
    // A touch that becomes a scroll is cancelled.
    scroller.addEventListener("pointercancel", () => this.#release());
    scroller.addEventListener("pointerleave", () => this.#release());
    scroller.addEventListener("contextmenu", (event) => event.preventDefault());
    scroller.addEventListener("keydown", (event) => this.#key(event));
  }

  /**
   * @param {Cell} cell
   * @param {boolean} [scroll] whether to bring it into view
   */
  moveTo(cell, scroll = true) {
    this.#cursor = cell;
    this.#viewport.placeCursor(cell, scroll);
  }

  /** @param {PointerEvent} event */
  #down(event) {
    this.#release();
    const cell = this.#viewport.cellAt(event);
    if (!cell || !event.isPrimary) return;
    // Stops a middle click from starting to scroll.
    if (event.button === 1) event.preventDefault();
    this.moveTo(cell, false);
    const flag = () => {
      this.#release();
      this.#actions.flag(cell);
    };
    if (event.button === 2 || event.ctrlKey) flag();
    else if (event.button <= 1) {
      const timer = event.pointerType === "mouse" ? undefined : setTimeout(flag, LONG_PRESS_MS);
      this.#press = { cell, from: event, timer };
    }
  }

  /** @param {PointerEvent} event */
  #slide({ clientX, clientY, pointerType }) {
    const from = this.#press?.from;
    if (!from || pointerType === "mouse") return;
    if (Math.hypot(clientX - from.clientX, clientY - from.clientY) > SLIP) this.#release();
  }

  /**
   * A mouse that has left its cell takes the click back.
   *
   * @param {PointerEvent} event
   */
  #up(event) {
    const pressed = this.#press?.cell;
    const cell = event.pointerType === "mouse" ? this.#viewport.cellAt(event) : pressed;
    this.#release();
    if (pressed && cell?.x === pressed.x && cell.y === pressed.y) this.#actions.open(pressed);
  }

  #release() {
    clearTimeout(this.#press?.timer);
    this.#press = undefined;
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    const step = ARROWS.get(key);
    if (step) this.#step(step);
    else if (key === " " || key === "enter") this.#actions.open(this.#cursor);
    else if (key === "f") this.#actions.flag(this.#cursor);
    else if (key === "h") this.#actions.hint();
    else if (key === "a") this.#actions.read(this.#cursor, true);
    else return;
    event.preventDefault();
    this.#viewport.cursor.focus({ preventScroll: true });
  }

  /** @param {number[]} step */
  #step([dx, dy]) {
    const next = { x: this.#cursor.x + dx, y: this.#cursor.y + dy };
    if (this.#actions.exists(next)) this.moveTo(next);
    this.#actions.read(this.#cursor, false);
  }
}
