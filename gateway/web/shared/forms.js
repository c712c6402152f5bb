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
