/** The form that makes a draw, paused, and hands it to the organiser's page. */

import { byId, h } from "../../../shared/dom.js";
import { showFields } from "../../../shared/fields.js";
import { onSubmit, textOf } from "../../../shared/forms.js";
import { describe } from "../../../shared/notices.js";
import { withoutFieldPath } from "../refusals.js";
import { DRAW_SERVICE } from "../wire.js";
import { EventFields } from "./event-fields.js";
import { ScheduleFields } from "./schedule-fields.js";
import { TennisFormats } from "./tennis-format-field.js";

export class NewDrawForm {
  #page;
  #form;
  #draws;
  #formats;
  /** @type {EventFields[]} */
  #events = [];
  #added = 0;
  #timed = byId("timed", HTMLInputElement);
  #schedule = new ScheduleFields();

  /**
   * @param {import("../../../shared/page.js").Page} page
   * @param {HTMLFormElement} form
   */
  constructor(page, form) {
    this.#page = page;
    this.#form = form;
    this.#draws = page.service(DRAW_SERVICE);
    this.#formats = new TennisFormats(page);
  }

  listen() {
    onSubmit(this.#form, (fields) => this.#create(fields));
    byId("schedule").replaceWith(this.#schedule.element);
    this.#timed.addEventListener("change", () => this.#adapt());
    byId("add-event").addEventListener("click", () => {
      const added = this.#addEvent();
      (this.#events.find(({ name }) => !name) ?? added).focus();
    });
    this.#addEvent();
  }

  #addEvent() {
    /** @returns {string[]} */
    const others = () => this.#events.flatMap((other) => (other === event ? [] : other.entrants.people));
    const idSuffix = ++this.#added > 1 ? `-${this.#added}` : "";
    const event = new EventFields(this.#draws, this.#formats, {
      like: this.#events.at(-1)?.settings,
      idSuffix,
      others,
    });
    const onclick = () => {
      this.#events = this.#events.filter((other) => other !== event);
      card.remove();
      this.#adapt();
    };
    const remove = h("button", { type: "button", class: "quiet small remove-event", onclick }, "Remove");
    const card = h("section", { class: "card new-event" }, event.element, remove);
    this.#events.push(event);
    byId("events").append(card);
    this.#adapt();
    return event;
  }

  /** Shows the fields that the answers so far call for. */
  #adapt() {
    const timed = this.#timed.checked;
    for (const event of this.#events) event.adapt({ named: this.#events.length > 1, timed });
    showFields(this.#schedule.element, timed);
  }

  /** @param {FormData} fields */
  async #create(fields) {
    const name = textOf(fields, "name").trim();
    const courts = courtNames(textOf(fields, "courts"));
    if (this.#timed.checked && courts.length === 0) throw new Error("An order of play needs courts: say how many.");
    const events = await Promise.all(this.#events.map(readNamingIt));
    const request = { name, events, courts, ...(this.#timed.checked && this.#schedule.read()), paused: true };
    const { draw, token } = await this.#draws.create("CreateDraw", request).catch((error) => {
      throw withoutFieldPath(error, events);
    });
    this.#page.tokens.save("draw", draw.drawId, token, name || `Draw of ${new Date().toLocaleDateString()}`);
    this.#page.address.go("/draw/organise", { id: draw.drawId, token });
  }
}

/** @param {EventFields} event */
function readNamingIt(event) {
  return event.read().catch((error) => {
    throw event.name ? new Error(`${event.name}: ${describe(error)}`) : error;
  });
}

/** @param {string} text a count, or names with commas between */
function courtNames(text) {
  if (/^\s*\d{1,3}\s*$/.test(text)) return Array.from({ length: Number(text) }, (_, index) => `Court ${index + 1}`);
  const names = text.split(",").map((name) => name.trim());
  return names.filter(Boolean).map((name) => (/^\d+$/.test(name) ? `Court ${name}` : name));
}
