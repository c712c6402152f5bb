/** Modal questions, in place of `confirm` and `prompt`, which block a page's live updates. */

import { h } from "./dom.js";
import { randomId } from "./random.js";

/** @typedef {import("./dom.js").Child} Child */

/**
 * Shows a form in a modal dialog. Each action is a button that submits it; the first is the one
 * that Enter presses.
 *
 * @param {string} title
 * @param {Child | Child[]} content
 * @param {{ label: string, value: string, class?: string, skipsChecks?: boolean }[]} [actions]
 * @returns {Promise<FormData | undefined>} the fields, with the button's value as `action`; undefined if dismissed
 */
export function showForm(title, content, actions = []) {
  const heading = h("h2", { id: randomId() }, title);
  const dialog = h("dialog", { "aria-labelledby": heading.id });
  const form = h(
    "form",
    { method: "dialog", class: "stack" },
    heading,
    content,
    h(
      "div",
      { class: "actions" },
      actions.map(({ label, skipsChecks, ...button }) =>
        h("button", { ...button, formnovalidate: skipsChecks }, label),
      ),
      h("button", { type: "button", class: "quiet", onclick: () => dialog.close() }, actions[0] ? "Cancel" : "Close"),
    ),
  );
  dialog.append(form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      const fields = new FormData(form);
      fields.set("action", dialog.returnValue);
      dialog.remove();
      resolve(dialog.returnValue ? fields : undefined);
    });
  });
}

/**
 * Asks before something that is hard to take back.
 *
 * @param {string} title
 * @param {string} consequence
 * @param {string} verb the label of the button that goes ahead
 */
export async function askToConfirm(title, consequence, verb) {
  const answer = await showForm(title, h("p", {}, consequence), [{ label: verb, value: "yes", class: "danger" }]);
  return answer !== undefined;
}

/**
 * Asks for one line of text.
 *
 * @param {string} title
 * @param {string} label
 * @param {Record<string, import("./dom.js").Attribute>} [input] attributes of the input, such as `value`
 */
export async function askForText(title, label, input = {}) {
  const field = h("label", { class: "field" }, label, h("input", { name: "text", required: true, ...input }));
  const answer = await showForm(title, field, [{ label: "OK", value: "ok", class: "primary" }]);
  return answer?.get("text")?.toString().trim();
}

/** @type {import("./net/transport.js").AskForKey} */
export function askForApiKey(wasWrong) {
  const title = wasWrong ? "That API key was refused" : "This server needs its API key";
  // Anything but printable ASCII cannot travel in a header.
  return askForText(title, "API key", { type: "password", autocomplete: "off", pattern: "[ -~]+" });
}
