/** The organiser's dialog for one match: its result, and its court. */

import { showForm } from "../../shared/dialogs.js";
import { h } from "../../shared/dom.js";
import { textOf } from "../../shared/forms.js";
import { scorerLink } from "./links.js";
import { sideOf } from "./words.js";

/** @import { Match } from "umpire/draw" */
/** @import { Draw } from "./wire.js" */

/**
 * @param {import("./desk.js").Desk} desk
 * @param {import("../../shared/share.js").Share} share
 * @param {Draw} draw
 * @param {Match} match
 */
export async function editMatch(desk, share, draw, match) {
  const isDone = match.state === "MATCH_STATE_DONE";
  const fields = await showForm(`${match.roundName}, match ${match.number}`, resultFields(match), [
    { label: isDone ? "Correct the result" : "Report the result", value: "report", class: "primary" },
    ...(isDone ? [{ label: "Clear it", value: "clear", class: "danger", skipsChecks: true }] : []),
    ...(!isDone && draw.courts.length > 0 ? [{ label: "Move…", value: "move", skipsChecks: true }] : []),
    ...(!isDone && match.scorerToken ? [{ label: "Scorer…", value: "scorer", skipsChecks: true }] : []),
  ]);
  // The draw's version would be too strict a check: it moves with every other court.
  if (fields && resultSummary(desk.draw?.matches[match.number - 1]) !== resultSummary(match)) {
    throw new Error(`match ${match.number} changed while its dialog was open, so nothing was sent: look again`);
  }
  switch (fields?.get("action")) {
    case "report":
      return desk.correct("ReportResult", { match: match.number, ...resultFrom(fields) });
    case "clear":
      return desk.correct("ClearResult", { match: match.number });
    case "move":
      return moveMatch(desk, desk.draw ?? draw, match);
    case "scorer":
      return share.dialog(`Match ${match.number}`, scorerLink(match));
  }
}

/** @param {Match | undefined} match */
function resultSummary(match) {
  return JSON.stringify([match?.slots, match?.decision, match?.winnerSeed, match?.score]);
}

/** @param {Match} match */
function resultFields(match) {
  /** @type {(value: string | number | undefined, label: string, checked: boolean) => HTMLElement} */
  const choice = (value, label, checked) =>
    h("label", {}, h("input", { type: "radio", name: "winner", value, checked, required: true }), h("bdi", {}, label));
  const choices = [
    ...match.slots.map((slot) => choice(slot.seed, sideOf(slot), slot.seed === match.winnerSeed)),
    choice("nobody", "Both absent", match.decision === "DECISION_BOTH_ABSENT"),
  ];
  const walkover = h("input", { type: "checkbox", name: "walkover", checked: match.decision === "DECISION_WALKOVER" });
  return [
    h("fieldset", {}, h("legend", {}, "Who won?"), h("div", { class: "choices" }, choices)),
    h(
      "label",
      { class: "field" },
      "Score",
      h("input", { name: "score", value: match.score, maxlength: 100, autocomplete: "off" }),
      h("span", { class: "hint" }, `Optional. Give the figure of ${sideOf(match.slots[0])} first.`),
    ),
    h("label", { class: "switch" }, walkover, "Walkover: the loser did not play"),
  ];
}

/** @param {FormData} fields */
function resultFrom(fields) {
  if (fields.get("winner") === "nobody") return { bothAbsent: true };
  const winnerSeed = Number(fields.get("winner"));
  return fields.has("walkover") ? { winnerSeed, walkover: true } : { winnerSeed, score: textOf(fields, "score") };
}

/**
 * @param {import("./desk.js").Desk} desk
 * @param {Draw} draw
 * @param {Match} match
 */
async function moveMatch(desk, draw, match) {
  const options = draw.courts.map(({ name, open, match: occupant }) => {
    const note = occupant ? `match ${occupant}` : open ? "free" : "closed";
    return h("option", { value: name, selected: occupant === match.number }, `${name} (${note})`);
  });
  const field = h(
    "label",
    { class: "field" },
    "Court",
    h("select", { name: "court" }, options),
    h("span", { class: "hint" }, "A match that is already there swaps places with this one."),
  );
  const fields = await showForm(`Move match ${match.number}`, field, [
    { label: "Move", value: "ok", class: "primary" },
  ]);
  if (fields) await desk.send("MoveMatch", { match: match.number, court: textOf(fields, "court") });
}
