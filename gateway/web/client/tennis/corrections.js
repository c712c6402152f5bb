/** The dialogs in which a scorer sets the server, the score or a name, or ends a match early. */

import { showForm } from "../../shared/dialogs.js";
import { h } from "../../shared/dom.js";
import { END_REASONS, SIDES, sideName } from "./scoreboard.js";

/** @import { Scoreboard } from "umpire/tennis" */
/** @import { Command } from "./pad.js" */

/**
 * @typedef {object} Correction
 * @property {Command} method the RPC, whose request has the form's fields
 * @property {string} title
 * @property {HTMLElement[]} fields
 */

/**
 * Asks what to correct, and then how.
 *
 * @param {Scoreboard} scoreboard
 * @returns {Promise<{ method: Command, request: object } | undefined>} undefined if the scorer backs out
 */
export async function askForCorrection(scoreboard) {
  const corrections = possibleCorrections(scoreboard);
  const menu = corrections.map(({ method, title }) => h("button", { value: method }, title));
  const hint = h("p", { class: "hint" }, "Undo takes back any point, correction or early end.");
  const chosen = (await showForm("Correct the match", [...menu, hint]))?.get("action");
  const correction = corrections.find(({ method }) => method === chosen);
  if (!correction) return undefined;

  const answer = await showForm(correction.title, correction.fields, [
    { label: "Save", value: "save", class: "primary" },
  ]);
  answer?.delete("action");
  return answer && { method: correction.method, request: Object.fromEntries(answer) };
}

/**
 * @param {Scoreboard} scoreboard
 * @returns {Correction[]}
 */
function possibleCorrections(scoreboard) {
  const players = scoreboard.players.map((name) => [name, name]);
  const sides = SIDES.map((side) => [String(side), sideName(scoreboard, side)]);
  const reasons = Object.entries(END_REASONS).filter(([, label]) => !(scoreboard.started && label === "Walkover"));
  // A match tiebreak in play belongs in the field for the points.
  const set = scoreboard.sets?.at(-1);
  const sets = set?.matchTiebreak
    ? scoreboard.score.replace(`[${set.tiebreakPoints?.join("-")}]`, "")
    : scoreboard.score;
  /** @type {Correction[]} */
  const inPlay = [
    {
      method: "SetServer",
      title: scoreboard.started ? "Change the server" : "Enter the toss",
      fields: [select("player", "Who serves the next point", players, scoreboard.servingPlayer)],
    },
    {
      method: "SetScore",
      title: "Set the score",
      fields: [
        text("score", `Sets, ${sideName(scoreboard, 1)} first`, sets, "6-4 3-2"),
        text("game", "Points in this game", scoreboard.points?.join("-").replace(/^0-0$/, ""), "30-15"),
        select("server", "Who serves the next point", [["0", "As the order of serve has it"], ...sides]),
      ],
    },
    {
      method: "EndMatch",
      title: "End the match early",
      fields: [select("winner", "Winner", [["", "Choose…"], ...sides]), select("reason", "Reason", reasons)],
    },
  ];
  /** @type {Correction} */
  const renaming = {
    method: "RenamePlayer",
    title: "Correct a name",
    fields: [select("player", "Player", players), text("name", "New name")],
  };
  return [...(scoreboard.server ? inPlay : []), ...(scoreboard.drawId ? [] : [renaming])];
}

/**
 * @param {string} name
 * @param {string} label
 * @param {string[][]} options each a value and its label
 * @param {string} [chosen]
 */
function select(name, label, options, chosen) {
  const items = options.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  return h("label", { class: "field" }, label, h("select", { name, required: true }, items));
}

/**
 * @param {string} name
 * @param {string} label
 * @param {string} [value]
 * @param {string} [example] a field with an example may be left empty
 */
function text(name, label, value, example) {
  const placeholder = example && `such as ${example}`;
  const input = h("input", { name, value, placeholder, required: !example, autocomplete: "off" });
  return h("label", { class: "field" }, label, input);
}
