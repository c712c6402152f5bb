/** One session on the page, played or watched. */

import { byId } from "../../shared/dom.js";
import { Controls } from "./controls.js";
import { Field } from "./field.js";
import { Replay } from "./replay.js";
import { PLAY_PATH } from "./sessions.js";

/** @import { Cell } from "umpire/minesweeper" */

/** The side of the square that a hint covers: more than any screen shows. */
const HINT_SIDE = 200;

export class Game {
  #page;
  #sessions;
  #viewport;
  #dashboard;
  #sessionId;
  #service;
  #mayPlay;
  #controls;
  /** @type {Field | undefined} */
  #field;
  /** @type {Field | undefined} */
  #replayed;
  #flagMode = false;
  /** Moves go one at a time, so that quick clicks arrive in order and each sees the last one's result. */
  #queue = Promise.resolve();

  /**
   * @param {import("../../shared/page.js").Page} page
   * @param {import("./sessions.js").Sessions} sessions
   * @param {import("./viewport.js").Viewport} viewport
   * @param {import("./dashboard.js").Dashboard} dashboard
   */
  constructor(page, sessions, viewport, dashboard) {
    this.#page = page;
    this.#sessions = sessions;
    this.#viewport = viewport;
    this.#dashboard = dashboard;
    this.#sessionId = page.address.get("id") ?? "";
    ({ service: this.#service, mayPlay: this.#mayPlay } = sessions.open(this.#sessionId));
    this.#controls = new Controls(viewport, {
      open: (cell) => this.#move(cell, this.#flagMode),
      flag: (cell) => this.#move(cell, true),
      hint: () => this.#hint(),
      read: (cell, around) => this.#read(cell, around),
      exists: (cell) => this.#field?.face(cell) !== undefined,
    });
  }

  start() {
    const sessionId = this.#sessionId;
    const { notices, share } = this.#page;
    this.#service.watch(
      "WatchSession",
      { sessionId },
      { onMessage: (update) => this.#applyUpdate(update), onError: (error) => this.#fail(error), resume: false },
    );

    const replay = new Replay((field) => {
      this.#replayed = field;
      this.#show();
      if (!field) byId("replay").focus();
    });
    const versions = () => this.#service.stream("WatchSession", { sessionId, afterVersion: 0, untilFinished: true });
    const link = { id: "spectator-link", label: "For spectators", path: PLAY_PATH, parameters: { id: sessionId } };
    const buttons = {
      "flag-mode": () => this.#toggleFlagMode(),
      hint: () => this.#hint(),
      again: () => notices.attempt(() => this.#playAgain()),
      replay: () => notices.attempt(() => replay.open(versions())),
      share: () => share.dialog("Share this game", { ...link, hint: "They see each move, and no mine until the end." }),
    };
    for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);
  }

  /** @param {import("./field.js").Update} update */
  #applyUpdate(update) {
    const { rows, version } = update.session;
    if (rows && version !== this.#field?.session.version) this.#field = new Field(update.session);
    else if (!this.#field?.advance(update)) return;
    this.#show();
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#field = undefined;
    this.#dashboard.stop();
    this.#page.fail(error, "/minesweeper");
  }

  #show() {
    const field = this.#field;
    if (!field) return;
    const shown = this.#replayed ?? field;
    const role = this.#mayPlay ? "Playing" : "Watching";
    this.#dashboard.show(shown.session, this.#replayed ? "Replay" : role);
    this.#viewport.show(shown);
    for (const id of ["flag-mode", "hint"]) byId(id).hidden = field.isOver || !this.#mayPlay;
    byId("again").hidden = !field.isOver || !this.#mayPlay;
    byId("replay").hidden = !field.isOver || this.#replayed !== undefined;
    byId("advice").hidden = !field.hint;
    byId("reason").textContent = field.hint?.reason ?? "";
  }

  /**
   * @param {Cell} cell
   * @param {boolean} flag whether a covered cell is to be flagged, not opened
   */
  #move(cell, flag) {
    this.#enqueue(async (field) => {
      const command = commandFor(field, cell, flag);
      if (!command) return;
      const request = { sessionId: this.#sessionId, ...cell, flagged: command.flagged, changesOnly: true };
      this.#applyUpdate(await this.#service.command(command.method, request));
      this.#read(cell, false);
    });
  }

  #hint() {
    this.#enqueue(async () => {
      const request = { sessionId: this.#sessionId, area: this.#viewport.surroundings(HINT_SIDE) };
      const hint = await this.#service.command("GetHint", request);
      this.#applyUpdate(hint);
      // A move from another device has made it stale.
      if (!this.#field || this.#field.session.moves > hint.session.moves) return;
      this.#field.hint = hint;
      this.#show();
      this.#controls.moveTo(hint.cell);
      this.#page.notices.announce(hint.reason);
    });
  }

  /** @param {(field: Field) => Promise<void>} action */
  #enqueue(action) {
    this.#queue = this.#queue.then(async () => {
      const field = this.#field;
      if (field && !field.isOver && this.#mayPlay) await this.#page.notices.attempt(() => action(field));
    });
  }

  /**
   * @param {Cell} cell
   * @param {boolean} around
   */
  #read(cell, around) {
    const field = this.#replayed ?? this.#field;
    if (!field) return;
    const cells = around ? field.around(cell) : [cell];
    this.#page.notices.announce(cells.map((each) => field.describe(each)).join("; "));
  }

  #toggleFlagMode() {
    this.#flagMode = !this.#flagMode;
    byId("flag-mode").setAttribute("aria-pressed", String(this.#flagMode));
  }

  async #playAgain() {
    const { width, height, mines, firstMove } = this.#field?.session ?? {};
    await this.#sessions.play({ width, height, mines, firstMove });
  }
}

/**
 * What a press on a cell asks of the server, if anything. On a number that has its flags, it chords.
 *
 * @param {Field} field
 * @param {Cell} cell
 * @param {boolean} flag
 * @returns {{ method: "SetFlag" | "Reveal" | "Chord", flagged?: boolean } | undefined}
 */
function commandFor(field, cell, flag) {
  const face = field.face(cell);
  if (face === "#") return flag ? { method: "SetFlag", flagged: true } : { method: "Reveal" };
  if (face === "F") return flag ? { method: "SetFlag", flagged: false } : undefined;
  const around = field.around(cell).map((next) => field.face(next));
  const hasItsFlags = around.filter((next) => next === "F").length === Number(face);
  return hasItsFlags && around.includes("#") ? { method: "Chord" } : undefined;
}
