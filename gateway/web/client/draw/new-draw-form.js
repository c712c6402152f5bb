/** The form that makes a draw, paused, and hands it to the organiser's page. */

import { byId, fill, h } from "../../shared/dom.js";
import { choiceOf, onSubmit } from "../../shared/forms.js";
import { TENNIS } from "../tennis/scoreboard.js";
import { EntrantsEditor } from "./entrants-editor.js";
import { DRAW_SERVICE } from "./wire.js";

export class NewDrawForm {
  #page;
  #form;
  #draws;
  #entrants;
  #tennis = byId("tennis", HTMLInputElement);
  #tennisFormat = byId("tennis-format", HTMLInputElement);

  /**
   * @param {import("../../shared/page.js").Page} page
   * @param {HTMLFormElement} form
   */
  constructor(page, form) {
    this.#page = page;
    this.#form = form;
    this.#draws = page.service(DRAW_SERVICE);
    this.#entrants = new EntrantsEditor(this.#draws);
  }

  listen() {
    onSubmit(this.#form, (fields) => this.#create(fields));
    fill(byId("entrants-editor"), this.#entrants.element);
    this.#tennis.addEventListener("change", () => this.#page.notices.attempt(() => this.#offerFormats()), {
      once: true,
    });
    this.#form.addEventListener("change", () => {
      const isKnockout = new FormData(this.#form).get("format") === "DRAW_FORMAT_SINGLE_ELIMINATION";
      byId("third-place", HTMLInputElement).disabled = !isKnockout;
      byId("tennis-format-field").hidden = !this.#tennis.checked;
    });
  }

  async #offerFormats() {
    const { formats } = await this.#page.service(TENNIS).call("ListFormats", {});
    const options = formats.map(({ name, description }) => h("option", { value: name }, description));
    fill(byId("tennis-formats"), options);
  }

  /** @param {FormData} fields */
  async #create(fields) {
    const name = String(fields.get("name")).trim();
    const { draw, token } = await this.#draws.create("CreateDraw", {
      ...(await this.#entrants.read()),
      name,
      format: choiceOf(fields, "format"),
      thirdPlace: fields.has("thirdPlace"),
      courts: courtNames(String(fields.get("courts"))),
      tennisFormat: this.#tennis.checked ? this.#tennisFormat.value.trim() || this.#tennisFormat.placeholder : "",
      paused: true,
    });
    this.#page.tokens.save("draw", draw.drawId, token, name || `Draw of ${new Date().toLocaleDateString()}`);
    this.#page.address.go("/draw/organise", { id: draw.drawId, token });
  }
}

/** @param {string} text a count, or names with commas between */
function courtNames(text) {
  if (/^\s*\d{1,3}\s*$/.test(text)) return Array.from({ length: Number(text) }, (_, index) => `Court ${index + 1}`);
  const names = text.split(",").map((name) => name.trim());
  return names.filter(Boolean).map((name) => (/^\d+$/.test(name) ? `Court ${name}` : name));
}
