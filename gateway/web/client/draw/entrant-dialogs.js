/** The organiser's dialogs for entrants: one of them, or the whole list. */

import { showForm } from "../../shared/dialogs.js";
import { fill, h } from "../../shared/dom.js";
import { textOf } from "../../shared/forms.js";
import { describe } from "../../shared/notices.js";
import { EntrantsEditor } from "./entrants-editor.js";

/** @import { Desk } from "./desk.js" */
/** @import { Draw } from "./wire.js" */

/**
 * Renames, withdraws or reinstates an entrant.
 *
 * @param {Desk} desk
 * @param {Draw} draw
 * @param {number} seed
 */
export async function editEntrant(desk, draw, seed) {
  const { name, withdrawn = false } = draw.standings.find((standing) => standing.seed === seed) ?? {};
  const content = [
    h("label", { class: "field" }, "Name", h("input", { name: "name", value: name, required: true })),
    h("p", { class: "hint" }, "A withdrawal gives all remaining matches to the opponents. It can be taken back."),
  ];
  const fields = await showForm(`Seed ${seed}`, content, [
    { label: "Rename", value: "rename", class: "primary" },
    { label: withdrawn ? "Reinstate" : "Withdraw", value: "withdraw", class: "danger", skipsChecks: true },
  ]);
  if (fields?.get("action") === "rename") await desk.send("RenameEntrant", { seed, name: textOf(fields, "name") });
  else if (fields) await desk.correct("WithdrawEntrant", { seed, reinstate: withdrawn });
}

/**
 * Adds, removes and reseeds. A list that is refused comes back as it was typed.
 *
 * @param {Desk} desk
 * @param {Draw} draw
 */
export async function editEntrants(desk, draw) {
  const names = [...draw.standings].sort((a, b) => a.seed - b.seed).map((standing) => standing.name);
  const editor = new EntrantsEditor(desk.draws, names);
  const problem = h("p", { class: "error", role: "alert" });
  const actions = [{ label: "Make the draw again", value: "ok", class: "primary" }];
  while (await showForm("Edit entrants", [editor.element, problem], actions)) {
    try {
      await desk.send("SetEntrants", await editor.read());
      return;
    } catch (error) {
      fill(problem, describe(error));
    }
  }
}
