/** Submits forms through scripts. */

import { fill, h } from "./dom.js";
import { describe } from "./notices.js";

/**
 * Runs `action` when a form is submitted, never twice at once, and shows its error in the form:
 * in the element of class `error` if there is one, or else at the end.
 *
 * @param {HTMLFormElement} form
 * @param {(fields: FormData) => Promise<unknown>} action
 */
export function onSubmit(form, action) {
  const problem = form.querySelector(".error") ?? form.appendChild(h("p", { class: "error", role: "alert" }));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.hasAttribute("aria-busy")) return;
    form.setAttribute("aria-busy", "true");
    fill(problem);
    try {
      await action(new FormData(form));
    } catch (error) {
      fill(problem, describe(error));
    } finally {
      form.removeAttribute("aria-busy");
    }
  });
}

/**
 * A field's text; empty if the form has no such field.
 *
 * @param {FormData} fields
 * @param {string} name
 */
export function textOf(fields, name) {
  return String(fields.get(name) ?? "");
}

/**
 * What was chosen in a field whose options are the values of an enum. They are in the HTML,
 * where the type checker cannot see them, so only the server checks them.
 *
 * @param {FormData} fields
 * @param {string} name
 * @returns {any}
 */
export function choiceOf(fields, name) {
  return textOf(fields, name);
}
