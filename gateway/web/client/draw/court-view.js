/** A court's page: the offer of its next match, the scorer's pad, and undo for the last match. */

import { showAnnouncements } from "../../shared/announcements.js";
import { askToConfirm } from "../../shared/dialogs.js";
import { byId, fill, h } from "../../shared/dom.js";
import { Pad } from "../tennis/pad.js";
import { eventOf, matchesToCome } from "./wire.js";
import { billingOf, pairingOf, resultOf, sideOf, tennisFormatOf, titleOf } from "./words.js";

/** @import { Scoreboard } from "umpire/tennis" */
/** @import { CourtState, Fixture } from "./court-feed.js" */

const NEEDS_ORGANISER = "The organiser has something to settle about this match. Please ask at the desk.";
const RESULT_KEPT = "A later match has been played, so the draw keeps the old result. Tell the organiser.";

export class CourtView {
  #notices;
  #feed;
  #pad;
  #parts = { note: byId("note"), offer: byId("offer"), pad: byId("pad"), last: byId("last") };
  /**
   * The tennis match that the scorer has taken on. A new one is only offered, so that a stray tap
   * after match point cannot open its score.
   *
   * @type {string | undefined}
   */
  #accepted;

  /**
   * @param {import("../../shared/notices.js").Notices} notices
   * @param {import("./court-feed.js").CourtFeed} feed
   */
  constructor(notices, feed) {
    this.#notices = notices;
    this.#feed = feed;
    this.#pad = new Pad(this.#parts.pad, { send: (method, request) => feed.send(method, request) });
  }

  /** @param {CourtState} state */
  show(state) {
    const { draw, court, current, last } = state;
    if (!this.#parts.pad.isConnected) return;
    document.title = `${court.name} · Umpire`;
    fill(byId("court"), court.name);
    fill(byId("draw-link"), titleOf(draw));
    byId("draw-link", HTMLAnchorElement).href = `/d/${draw.drawId}`;
    showAnnouncements(byId("announcements"), draw, draw.clock);

    const scored = this.#beingScored(state);
    if (scored) this.#pad.show(scored);
    this.#parts.pad.hidden = !scored;
    this.#parts.offer.hidden = Boolean(scored);
    if (!scored) fill(this.#parts.offer, current ? this.#offer(state, current) : idle(state));
    const isUndone = last?.match.conflict === "CONFLICT_RESULT_UNDONE";
    fill(this.#parts.note, isUndone ? RESULT_KEPT : current?.match.conflict && NEEDS_ORGANISER);
    this.#parts.last.hidden = !last || (scored !== undefined && scored === last.scoreboard);
    if (last) fill(this.#parts.last, this.#lastMatch(last, current));
  }

  /**
   * The last match comes first while its result is undone and the draw still has it as finished.
   *
   * @param {CourtState} state
   */
  #beingScored({ current, last }) {
    const reopened = last?.scoreboard && !last.scoreboard.winner && last.match.scorerToken;
    if (reopened && last.match.conflict === "CONFLICT_RESULT_UNDONE") return last.scoreboard;
    const scoreboard = current?.scoreboard;
    return scoreboard?.started || scoreboard?.matchId === this.#accepted ? scoreboard : undefined;
  }

  /**
   * @param {CourtState} state
   * @param {Fixture} fixture
   */
  #offer(state, { match, scoreboard }) {
    const accept = () => {
      this.#accepted = match.tennisMatchId;
      this.show(state);
      document.getElementById("point-1")?.focus();
    };
    const format = tennisFormatOf(state.draw, match);
    const [first, second] = match.slots.map((slot) => h("bdi", {}, sideOf(slot)));
    return [
      h("p", { class: "eyebrow" }, `Now on this court · ${billingOf(state.draw, match)}`),
      h("h2", { class: "opponents" }, first, h("span", { class: "muted" }, " v "), second),
      format && h("p", { class: "muted" }, format),
      (match.tennisFormat ?? eventOf(state.draw, match)?.tennisFormat)
        ? h(
            "button",
            { id: "accept", class: "primary large", disabled: !scoreboard, onclick: accept },
            "Score this match",
          )
        : h("p", { class: "muted" }, "Give the result to the organiser."),
    ];
  }

  /**
   * @param {Fixture} last
   * @param {Fixture | undefined} current
   */
  #lastMatch({ match, scoreboard }, current) {
    const canUndo = match.scorerToken && scoreboard?.winner && scoreboard.canUndo;
    const onclick = () => scoreboard && this.#notices.attempt(() => this.#undo(scoreboard, current));
    return [
      h("div", {}, h("p", { class: "eyebrow" }, "Last match"), h("p", {}, resultOf(match))),
      Boolean(canUndo) && h("button", { id: "undo-last", onclick }, "Undo its last point"),
    ];
  }

  /**
   * @param {Scoreboard} finished
   * @param {Fixture | undefined} current
   */
  async #undo({ matchId, version }, current) {
    const consequence = "The next match has begun here, so the last one will wait for a court to be finished on.";
    if (current?.scoreboard?.started && !(await askToConfirm("Reopen the last match?", consequence, "Undo"))) return;
    await this.#feed.send("UndoPoint", { matchId, expectedVersion: version });
  }
}

/** @param {CourtState} state */
function idle(state) {
  const { draw, court } = state;
  const next = matchesToCome(draw).find(({ plannedCourt }) => plannedCourt === court.name);
  return [
    h("h2", {}, idleReason(state)),
    next?.plannedTime &&
      h(
        "div",
        {},
        h("p", { class: "eyebrow" }, `About ${draw.clock.when(next.plannedTime)} · ${billingOf(draw, next)}`),
        h("p", {}, pairingOf(next)),
      ),
  ];
}

/** @param {CourtState} state */
function idleReason({ draw, court }) {
  const champion = draw.events.length === 1 && draw.champion;
  if (draw.finished) return champion ? `${champion} is the champion.` : "The draw is finished.";
  if (!court.open) return "This court is closed.";
  return draw.paused ? "Play is paused." : "Waiting for the next match.";
}
