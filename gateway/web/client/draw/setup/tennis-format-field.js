/** A field that offers tennis formats in words, and takes a code for any other. */

import { h } from "../../../shared/dom.js";
import { field, select, showFields } from "../../../shared/fields.js";
import { TENNIS } from "../../tennis/scoreboard.js";

/** @import { FormatPreset } from "umpire/tennis" */

const OTHER = "other";

/** The server's presets, fetched once and only if a field wants them. */
export class TennisFormats {
  #page;
  /** @type {Promise<FormatPreset[]> | undefined} */
  #presets;

  /** @param {import("../../../shared/page.js").Page} page */
  constructor(page) {
    this.#page = page;
  }

  presets() {
    this.#presets ??= this.#page.notices
      .attempt(() => this.#page.service(TENNIS).call("ListFormats", {}))
      .then((reply) => {
        if (!reply) this.#presets = undefined;
        return reply?.formats ?? [];
      });
    return this.#presets;
  }
}

export class TennisFormatField {
  #formats;
  #select;
  #code = h("input", { required: true, placeholder: "such as SET3-S:6/TB7-F:TB10", autocomplete: "off" });

  /**
   * @param {TennisFormats} formats
   * @param {string} label
   * @param {string | undefined} none what to call having no format, if that is a choice
   * @param {{ tennisFormat?: string, tennisFormatWords?: string }} [current]
   */
  constructor(formats, label, none, { tennisFormat, tennisFormatWords } = {}) {
    this.#formats = formats;
    /** @type {[string, string][]} */
    const options = [];
    if (none) options.push(["", none]);
    if (tennisFormat) options.push([tennisFormat, tennisFormatWords ?? tennisFormat]);
    this.#select = select([...options, [OTHER, "Another, by its ITF code…"]], tennisFormat);
    const codeField = field("ITF code", this.#code);
    const adapt = () => showFields(codeField, this.#select.value === OTHER);
    this.#select.addEventListener("change", adapt);
    adapt();
    this.element = h("fieldset", { class: "stack tight" }, field(label, this.#select), codeField);
  }

  get value() {
    return this.#select.value === OTHER ? this.#code.value.trim() : this.#select.value;
  }

  /** The choice in words, where there are some. */
  get words() {
    return this.#select.value === OTHER ? undefined : this.#select.selectedOptions[0].text;
  }

  async offerPresets() {
    for (const { name, code, description } of await this.#formats.presets()) {
      const offered = [...this.#select.options].find(({ value }) => value === name || value === code);
      if (offered) offered.text = description;
      else this.#select.lastElementChild?.before(h("option", { value: name }, description));
    }
  }
}
