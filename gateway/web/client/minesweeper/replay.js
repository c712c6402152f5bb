/** Plays a finished game back, with a slider to step through it. */

import { byId } from "../../shared/dom.js";
import { Field } from "./field.js";

/** A replay keeps the player's pace, within these bounds. */
const PAUSE_MS = { least: 80, most: 1000 };

export class Replay {
  #slider = byId("replay-step", HTMLInputElement);
  #toggle = byId("replay-toggle");
  #show;
  /** @type {import("./field.js").Update[]} */
  #updates = [];
  /** @type {Field | undefined} */
  #field;
  /** @type {number | undefined} */
  #timer;

  /** @param {(field: Field | undefined) => void} show gets undefined when the replay closes */
  constructor(show) {
    this.#show = show;
    this.#toggle.addEventListener("click", () => (this.#timer ? this.#pause() : this.#play()));
    this.#slider.addEventListener("input", () => {
      this.#pause();
      this.#seek(this.#slider.valueAsNumber);
    });
    byId("replay-close").addEventListener("click", () => {
      this.#pause();
      byId("replay-bar").hidden = true;
      show(undefined);
    });
  }

  /** @param {AsyncIterable<import("./field.js").Update>} versions all of a game's, from the first */
  async open(versions) {
    const updates = [];
    for await (const update of versions) updates.push(update);
    this.#updates = updates;
    this.#slider.max = String(updates.length - 1);
    byId("replay-bar").hidden = false;
    this.#seek(0);
    this.#play();
    this.#toggle.focus();
  }

  #play() {
    this.#pause();
    if (this.#field?.isOver) this.#seek(0);
    this.#toggle.textContent = "Pause";
    const step = this.#slider.valueAsNumber;
    const pause = this.#updates[step + 1].session.elapsedMs - this.#updates[step].session.elapsedMs;
    const next = () => {
      this.#seek(step + 1);
      if (this.#field?.isOver) this.#pause();
      else this.#play();
    };
    this.#timer = setTimeout(next, Math.min(Math.max(pause, PAUSE_MS.least), PAUSE_MS.most));
  }

  #pause() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#toggle.textContent = "Play";
  }

  /** @param {number} step 0 shows version 1 */
  #seek(step) {
    if (!this.#field || this.#field.session.version > step + 1) this.#field = new Field(this.#updates[0].session);
    for (const update of this.#updates.slice(this.#field.session.version, step + 1)) this.#field.advance(update);
    this.#slider.valueAsNumber = step;
    this.#show(this.#field);
  }
}
