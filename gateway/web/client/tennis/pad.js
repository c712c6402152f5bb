/** The scorer's pad: a board, two large buttons and undo. It needs `pad.css`, and opens no stream. */

import { fill, h } from "../../shared/dom.js";
import { RpcError } from "../../shared/net/errors.js";
import { describe } from "../../shared/notices.js";
import { Board } from "./board.js";
import { askForCorrection } from "./corrections.js";
import { isStopped, playersOf, SIDES } from "./scoreboard.js";

/** @import { PointKind, Scoreboard, TennisService } from "umpire/tennis" */
/** @import { Request } from "../../shared/net/service.js" */

/** @typedef {"ScorePoint" | "UndoPoint" | "SetServer" | "SetScore" | "EndMatch" | "RenamePlayer"} Command */
/** @typedef {(method: Command, request: Request<TennisService, Command>) => Promise<{ scoreboard: Scoreboard }>} Send */

/** @type {Readonly<Record<string, string>>} */
const COURTS = Object.freeze({
  SERVICE_COURT_DEUCE: "from the deuce court",
  SERVICE_COURT_ADVANTAGE: "from the ad court",
  SERVICE_COURT_RECEIVERS_CHOICE: "to the side the receiver chooses",
});

export class Pad {
  #element;
  #send;
  #board;
  #status = h("p", { class: "pad-status" });
  #problem = h("p", { class: "error", role: "alert" });
  #spoken = h("p", { class: "visually-hidden", "aria-live": "polite" });
  #controls = h("div", { class: "pad-controls" });
  /** @type {Scoreboard | undefined} the latest given to `show` */
  #watched;
  /** @type {Scoreboard | undefined} the latest reply, which may be ahead of the stream */
  #replied;
  #sending = false;
  /** @type {PointKind | undefined} how the next point was won */
  #kind;

  /**
   * @param {HTMLElement} element
   * @param {{ send: Send }} options `send` is a service's `command`, with the match's token
   */
  constructor(element, { send }) {
    const board = h("div", { class: "card board" });
    this.#element = element;
    this.#send = send;
    this.#board = new Board(board);
    element.classList.add("pad");
    fill(element, board, this.#status, this.#spoken, this.#problem, this.#controls);
  }

  /** @param {Scoreboard} scoreboard */
  show(scoreboard) {
    if (scoreboard.matchId !== this.#watched?.matchId) this.#kind = undefined;
    // A version goes back only when the match is restored from a backup, which undoes the last reply too.
    if (scoreboard.version < (this.#watched?.version ?? 0)) this.#replied = undefined;
    this.#watched = scoreboard;
    this.#draw();
  }

  get #current() {
    const [watched, replied] = [this.#watched, this.#replied];
    return replied && replied.matchId === watched?.matchId && replied.version > watched.version ? replied : watched;
  }

  #draw() {
    const scoreboard = this.#current;
    if (!scoreboard) return;
    const { server, servingPlayer, serviceCourt = "", announcement } = scoreboard;
    this.#board.show(scoreboard);
    this.#element.toggleAttribute("data-sending", this.#sending);
    const next = server ? `${servingPlayer} serves ${COURTS[serviceCourt]}` : scoreboard.call;
    const stopped = isStopped(scoreboard);
    this.#status.textContent = this.#sending ? "Sending…" : stopped ? announcement : next;
    if (this.#spoken.textContent !== announcement) this.#spoken.textContent = announcement;

    // The buttons stay, and only change, so that an update in the middle of a tap cannot lose it.
    if (!this.#controls.firstChild) this.#addControls();
    for (const button of this.#controls.querySelectorAll("button")) {
      const { side, kind } = button.dataset;
      const possible = { undo: scoreboard.canUndo ?? false, correct: !stopped }[button.id] ?? server > 0;
      // Not `disabled`, which would take the focus from a keyboard.
      button.setAttribute("aria-disabled", String(!possible || this.#sending));
      if (kind) button.setAttribute("aria-pressed", String(kind === this.#kind));
      const name = button.querySelector("bdi");
      if (name) name.textContent = playersOf(scoreboard, Number(side)).join(" /\n");
    }
  }

  #addControls() {
    /**
     * @param {Record<string, string | number>} attributes
     * @param {import("../../shared/dom.js").Child | import("../../shared/dom.js").Child[]} label
     * @param {(scoreboard: Scoreboard) => unknown} action
     */
    const button = (attributes, label, action) => {
      const element = h("button", { type: "button", ...attributes }, label);
      element.addEventListener("click", () => {
        if (this.#current && element.getAttribute("aria-disabled") !== "true") action(this.#current);
      });
      return element;
    };
    /**
     * @param {string} label
     * @param {PointKind} kind
     */
    const toggle = (label, kind) =>
      button({ "data-kind": kind }, label, () => {
        this.#kind = this.#kind === kind ? undefined : kind;
        this.#draw();
      });
    fill(
      this.#controls,
      h(
        "div",
        { class: "pad-kinds", role: "group", "aria-label": "How the point was won" },
        button({}, "Ace", (now) => this.#point(now, now.server, "POINT_KIND_ACE")),
        button({}, "Double fault", (now) => this.#point(now, 3 - now.server, "POINT_KIND_DOUBLE_FAULT")),
        toggle("Winner", "POINT_KIND_WINNER"),
        toggle("Error", "POINT_KIND_ERROR"),
      ),
      SIDES.map((side) =>
        button(
          { id: `point-${side}`, class: "primary pad-point", "data-side": side },
          [h("small", {}, "Point to "), h("bdi")],
          (now) => this.#point(now, side, this.#kind),
        ),
      ),
      button({ id: "undo" }, "Undo", (now) => this.#command(now, "UndoPoint", {})),
      button({ id: "correct" }, "Correct…", async (now) => {
        const correction = await askForCorrection(now);
        if (correction) await this.#command(now, correction.method, correction.request);
      }),
    );
  }

  /**
   * @param {Scoreboard} seen
   * @param {number} side
   * @param {PointKind | undefined} kind
   */
  #point(seen, side, kind) {
    return this.#command(seen, "ScorePoint", { side, kind });
  }

  /**
   * One command at a time, each for the version that the scorer saw: a second tap on a slow network
   * is not a second point, and neither is another scorer's tap for the same one.
   *
   * @param {Scoreboard} seen
   * @param {Command} method
   * @param {Request<TennisService, Command>} request
   */
  async #command({ matchId, version }, method, request) {
    this.#sending = true;
    this.#kind = undefined;
    fill(this.#problem);
    this.#draw();
    try {
      this.#replied = (await this.#send(method, { matchId, expectedVersion: version, ...request })).scoreboard;
    } catch (error) {
      this.#replied = undefined;
      fill(this.#problem, explain(error));
    } finally {
      this.#sending = false;
      this.#draw();
    }
  }
}

/** @param {unknown} error */
function explain(error) {
  if (error instanceof RpcError && error.code === "aborted") {
    return "Someone else changed the score first, so that did not count. Check the score.";
  }
  if (error instanceof RpcError && error.isTransient) {
    return "That may not have reached the server. Check the score once you are back online.";
  }
  return describe(error);
}
