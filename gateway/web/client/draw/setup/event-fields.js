/** The fields of one new event: who plays, and how. */

import { h } from "../../../shared/dom.js";
import { choices, chosenIn, field, select, showFields, toggle } from "../../../shared/fields.js";
import { randomId } from "../../../shared/random.js";
import { FORMATS } from "../words.js";
import { EntrantsEditor } from "./entrants-editor.js";
import { TennisFormatField } from "./tennis-format-field.js";
import { TieBreakFields } from "./tie-break-fields.js";

/** @import { DrawFormat, DrawService, Event, NewEvent, Placement } from "umpire/draw" */
/** @import { Service } from "../../../shared/net/service.js" */

/** @typedef {Pick<Event, "tennisFormat" | "tennisFormatWords" | "matchMinutes">} Settings what the next event starts from */

/** @type {[Placement, string][]} */
const PLACEMENTS = [
  ["PLACEMENT_ITF", "As the ITF has it"],
  ["PLACEMENT_STANDARD", "Fixed: 1 v 8, 2 v 7, 3 v 6…"],
];
const USUAL_FORMAT = { tennisFormat: "best-of-3", tennisFormatWords: "Best of 3 sets" };
const USUAL_MINUTES = 60;

export class EventFields {
  #name = h("input", { required: true, placeholder: "such as Women’s singles", autocomplete: "off" });
  #nameField = field("Event", this.#name);
  #format = choices("Format", randomId(), Object.entries(FORMATS), "DRAW_FORMAT_SINGLE_ELIMINATION");
  #thirdPlace = h("input", { type: "checkbox" });
  #placement = select(PLACEMENTS);
  #tieBreaks = new TieBreakFields();
  #live = h("input", { type: "checkbox" });
  #tennis;
  #minutes;
  #minutesField;

  /**
   * @param {Service<DrawService>} draws
   * @param {import("./tennis-format-field.js").TennisFormats} formats
   * @param {{ like?: Settings } & import("./entrants-editor.js").EditorOptions} options
   */
  constructor(draws, formats, { like = {}, ...options }) {
    this.entrants = new EntrantsEditor(draws, options);
    // As the default value, the sheet's name for the event gives way to one that was typed.
    const suggestName = () => {
      this.#name.defaultValue = this.entrants.event?.name ?? "";
    };
    this.entrants.sheet.addEventListener("change", suggestName);
    suggestName();
    this.#live.checked = Boolean(like.tennisFormat);
    this.#tennis = new TennisFormatField(formats, "Tennis format", undefined, like.tennisFormat ? like : USUAL_FORMAT);
    this.#minutes = minutesInput(like.matchMinutes ?? USUAL_MINUTES);
    this.#minutesField = field("Minutes a match", this.#minutes, "With the warm-up.");

    const thirdPlace = toggle("Play for third place", this.#thirdPlace);
    const placementHint = h("span", {}, "Seed 2 on the last line; 3–4, 5–8 and so on by lot.");
    const placement = field("Where the seeds go", this.#placement, placementHint);
    const how = h(
      "div",
      { class: "stack" },
      this.#format,
      placement,
      this.#tieBreaks.element,
      h("div", { class: "stack tight" }, thirdPlace, toggle("Score tennis live, point by point", this.#live)),
      this.#tennis.element,
      this.#minutesField,
    );
    const adapt = () => {
      const format = chosenIn(this.#format);
      placementHint.hidden = this.#placement.value !== "PLACEMENT_ITF";
      showFields(thirdPlace, format === "DRAW_FORMAT_SINGLE_ELIMINATION");
      showFields(placement, format !== "DRAW_FORMAT_ROUND_ROBIN");
      showFields(this.#tieBreaks.element, format === "DRAW_FORMAT_ROUND_ROBIN");
      showFields(this.#tennis.element, this.#live.checked);
      if (this.#live.checked) this.#tennis.offerPresets();
    };
    how.addEventListener("change", adapt);
    adapt();
    this.element = h(
      "div",
      { class: "stack" },
      this.#nameField,
      h("div", { class: "columns event-fields" }, this.entrants.element, how),
    );
  }

  get name() {
    return this.#name.disabled ? "" : this.#name.value.trim();
  }

  /** @returns {Settings} */
  get settings() {
    const tennisFormat = this.#live.checked ? this.#tennis.value : "";
    return { tennisFormat, tennisFormatWords: this.#tennis.words, matchMinutes: Number(this.#minutes.value) };
  }

  /** @param {{ named: boolean, timed: boolean }} draw whether it has several events, and an order of play */
  adapt({ named, timed }) {
    showFields(this.#nameField, named);
    showFields(this.#minutesField, timed);
  }

  focus() {
    this.#name.focus();
  }

  /**
   * Throws if the entrants cannot be read.
   *
   * @returns {Promise<NewEvent>}
   */
  async read() {
    const { tennisFormat, matchMinutes } = this.settings;
    return {
      ...(await this.entrants.read()),
      name: this.name,
      format: /** @type {DrawFormat} */ (chosenIn(this.#format)),
      thirdPlace: this.#thirdPlace.checked && !this.#thirdPlace.disabled,
      placement: this.#placement.disabled ? undefined : /** @type {Placement} */ (this.#placement.value),
      tieBreaks: this.#tieBreaks.element.disabled ? undefined : this.#tieBreaks.read(),
      tennisFormat,
      matchMinutes,
    };
  }
}

/**
 * @param {number | undefined} value
 * @param {Record<string, import("../../../shared/dom.js").Attribute>} [attributes]
 */
export function minutesInput(value, attributes = {}) {
  return h("input", { type: "number", min: 1, max: 1440, required: true, value, ...attributes });
}
