/** The mine counter, the clock, and the figures of a finished game. */

import { byId, fill, h } from "../../shared/dom.js";

/** @import { Session } from "umpire/minesweeper" */

const TICK_MS = 200;

export class Dashboard {
  /** When the game began, by this device's clock. */
  #began = Number.POSITIVE_INFINITY;
  #ticker = 0;

  /**
   * @param {Session} session
   * @param {"Playing" | "Watching" | "Replay"} mode
   */
  show(session, mode) {
    const isOver = session.state !== "STATE_PLAYING";
    const verdict = session.state === "STATE_WON" ? "Cleared!" : "Boom.";
    const waiting = mode === "Playing" && !session.startTime ? "Open any cell" : mode;
    write("state", isOver ? verdict : waiting);
    write("mines-left", String(session.state === "STATE_WON" ? 0 : session.mines - session.flags));
    byId("figures").hidden = !isOver;
    if (isOver) fill(byId("figures"), figures(session));

    this.stop();
    if (isOver || mode === "Replay" || !session.startTime) write("time", clock(session.elapsedMs));
    else this.#run(session, session.startTime);
  }

  stop() {
    clearInterval(this.#ticker);
  }

  /**
   * Runs the clock from the time elapsed at the last move, so this device's clock need not agree with
   * the server's. A whole session (one with `rows`) may arrive long after its last move, so only then
   * is the server's start time used.
   *
   * @param {Session} session
   * @param {string} startTime
   */
  #run({ elapsedMs, rows }, startTime) {
    this.#began = Math.min(this.#began, Date.now() - elapsedMs, rows ? Date.parse(startTime) : this.#began);
    const tick = () => write("time", clock(Date.now() - this.#began));
    this.#ticker = setInterval(tick, TICK_MS);
    tick();
  }
}

/**
 * Leaves the same text alone, or a screen reader would read it again.
 *
 * @param {string} id
 * @param {string} text
 */
function write(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @param {number} milliseconds */
function clock(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {Session} session */
function figures({ elapsedMs, moves, hintsUsed, threeBv, threeBvCleared, threeBvPerSecond }) {
  return [
    ["Seconds", (elapsedMs / 1000).toFixed(2)],
    ["Moves", moves],
    ["Hints", hintsUsed],
    ["3BV", threeBvCleared === threeBv ? threeBv : `${threeBvCleared}/${threeBv}`],
    ["3BV/s", threeBvPerSecond?.toFixed(2) ?? "–"],
  ].map(([name, value]) => h("div", {}, h("dt", { class: "eyebrow" }, name), h("dd", {}, value)));
}
