/** The organiser's dialog for one match: its result, and the way to all else that can be done with it. */

import { pathTo } from "../../../shared/address.js";
import { h } from "../../../shared/dom.js";
import { EditDialog } from "../../../shared/edit-dialog.js";
import { choices, chosenIn, toggle } from "../../../shared/fields.js";
import { scorerLink } from "../links.js";
import { isBye } from "../wire.js";
import { billingOf, bookingOf, dotted, sideOf, tennisFormatOf } from "../words.js";
import { callMatch, holdShortcut, moveMatch } from "./booking-dialogs.js";
import { addLateEntry } from "./mending-dialogs.js";
import { ScoreField } from "./score-field.js";

/** @import { Match } from "umpire/draw" */
/** @import { Desk } from "./desk.js" */

/**
 * @param {Desk} desk
 * @param {number} number
 */
export async function editMatch(desk, number) {
  const match = desk.match(number);
  if (match.conflict) return editResult(desk, match);
  if (isBye(match)) return addLateEntry(desk, desk.event(match.event), match.number);
  return match.state === "MATCH_STATE_WAITING" ? moveMatch(desk, match) : editResult(desk, match);
}

/**
 * @param {Desk} desk
 * @param {Match} match
 */
async function editResult(desk, match) {
  const { draw } = desk;
  const isDone = match.state === "MATCH_STATE_DONE";
  const dialog = new EditDialog(`${billingOf(draw, match)}, match ${match.number}`);
  const result = new ResultFields(desk, match);

  // The draw's version would be too strict a check: it moves with every other court.
  let isStale = false;
  const unlessStale = (/** @type {() => Promise<boolean>} */ send) => async () => {
    isStale = resultSummary(desk.draw.byNumber.get(match.number)) !== resultSummary(match);
    return isStale || send();
  };
  const report = () => desk.sendOrAsk("ReportResult", { match: match.number, strictScore: true, ...result.read() });
  const clear = () => desk.sendOrAsk("ClearResult", { match: match.number });
  const facts = dotted(!isDone && bookingOf(match, draw.clock), tennisFormatOf(draw, match));
  await dialog.show(
    [
      facts && h("p", { class: "muted" }, facts),
      !isDone && dialog.shortcuts(shortcutsFor(desk, match)),
      ...result.parts,
    ],
    [
      { label: isDone ? "Correct the result" : "Report the result", send: unlessStale(report) },
      (isDone || Boolean(match.conflict)) && { label: "Clear it", class: "danger", send: unlessStale(clear) },
    ],
  );
  if (isStale)
    throw new Error(`match ${match.number} changed while its dialog was open, so nothing was sent: look again`);
}

/**
 * @param {Desk} desk
 * @param {Match} match one that is ready or in play
 */
function shortcutsFor(desk, match) {
  const hasCourts = desk.draw.courts.length > 0;
  const card = pathTo("/draw/print", { id: desk.drawId, sheets: "cards", match: match.number });
  const share = () => desk.page.share.dialog(`Match ${match.number}`, scorerLink(match));
  return [
    hasCourts && match.state === "MATCH_STATE_READY" && { label: "Call now…", run: () => callMatch(desk, match) },
    hasCourts && { label: "Move…", run: () => moveMatch(desk, match) },
    holdShortcut(desk, match),
    Boolean(match.scorerToken) && { label: "Scorer…", run: share },
    { label: "Print its card", run: async () => window.open(card) },
  ];
}

class ResultFields {
  #winner;
  #score;
  #walkover;

  /**
   * @param {Desk} desk
   * @param {Match} match
   */
  constructor(desk, match) {
    const [first, second] = match.slots.map(sideOf);
    const chosen = match.decision === "DECISION_BOTH_ABSENT" ? "nobody" : match.winnerSide;
    const options = /** @type {const} */ ([
      [1, first],
      [2, second],
      ["nobody", "Both absent"],
    ]);
    this.#winner = choices("Who won?", "winner", options, chosen);
    this.#score = new ScoreField(desk, match, () => this.#winnerSide);
    this.#walkover = h("input", { type: "checkbox", checked: match.decision === "DECISION_WALKOVER" });
    this.parts = [this.#winner, this.#score.element, toggle("Walkover: the loser did not play", this.#walkover)];
    const adapt = () => {
      this.#score.input.disabled = this.#walkover.checked || chosenIn(this.#winner) === "nobody";
    };
    this.#walkover.addEventListener("change", adapt);
    this.#winner.addEventListener("change", () => {
      adapt();
      this.#score.read();
    });
    adapt();
  }

  read() {
    const [winnerSide, score] = [this.#winnerSide, this.#score.text];
    if (chosenIn(this.#winner) === "nobody") return { bothAbsent: true };
    if (!winnerSide && (this.#walkover.checked || !score)) throw new Error("Choose who won.");
    return this.#walkover.checked ? { winnerSide, walkover: true } : { winnerSide, score };
  }

  get #winnerSide() {
    return Number(chosenIn(this.#winner)) || 0;
  }
}

/** @param {Match | undefined} match */
function resultSummary(match) {
  return JSON.stringify([match?.slots, match?.decision, match?.winnerSide, match?.score]);
}
