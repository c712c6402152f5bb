/** Takes entrants pasted or from a file. The server reads both, and this shows what it understood. */

import { fill, h } from "../../shared/dom.js";
import { describe } from "../../shared/notices.js";

/** @import { DrawService } from "umpire/draw" */
/** @import { Service } from "../../shared/net/service.js" */

/** As base64, more would not fit in a request. */
const MOST_BYTES = 2.5 * 2 ** 20;
const TYPING_PAUSE_MS = 400;

export class EntrantsEditor {
  #draws;
  #text = h("textarea", { id: "entrants", rows: 8, spellcheck: "false", placeholder: "Ann Lee\nBo Ng\nCy Young" });
  #file = h("input", { id: "entrants-file", type: "file", accept: ".csv,.tsv,.txt,.xlsx" });
  #shuffle = h("input", { id: "shuffle", type: "checkbox" });
  #seeded = h("input", { id: "seeded", type: "number", min: 0, value: 0 });
  #preview = h("div", { id: "entrants-preview", class: "preview" });
  #count = h("p", { id: "entrants-count", class: "eyebrow", role: "status" });
  #reading = new AbortController();
  #timer = 0;

  /**
   * @param {Service<DrawService>} draws
   * @param {string[]} [names] to start from
   */
  constructor(draws, names = []) {
    this.#draws = draws;
    const hint = "A name a line, best first; or paste a table with Name and Seed columns.";
    const seededField = h("label", { class: "field", hidden: true }, "Seeds that keep their places", this.#seeded);
    this.element = h(
      "div",
      { class: "stack" },
      h("label", { class: "field" }, "Entrants", this.#text, h("span", { class: "hint" }, hint)),
      h("label", { class: "field" }, "Or a file: text, CSV or Excel", this.#file),
      h("div", { class: "stack tight" }, this.#count, this.#preview),
      h("label", { class: "switch" }, this.#shuffle, "Draw the unseeded at random"),
      seededField,
    );
    if (names.length > 0) this.#text.value = ["Name", ...names.map(quote)].join("\n");

    this.#shuffle.addEventListener("change", () => seededField.toggleAttribute("hidden", !this.#shuffle.checked));
    this.#file.addEventListener("change", () => {
      if (this.#file.value) this.#text.value = "";
      this.#showPreview();
    });
    this.#text.addEventListener("input", () => {
      this.#file.value = "";
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#showPreview(), TYPING_PAUSE_MS);
    });
  }

  /** The fields that CreateDraw and SetEntrants share. Throws if the entrants cannot be read. */
  async read() {
    const { entrants, seeded } = await this.#parse();
    this.#suggestSeeded(seeded);
    return { entrants, seeded: this.#shuffle.checked ? Number(this.#seeded.value) : undefined };
  }

  async #showPreview() {
    this.#reading.abort();
    this.#reading = new AbortController();
    const { signal } = this.#reading;
    try {
      const { entrants, seeded } = await this.#parse(signal);
      this.#suggestSeeded(seeded);
      fill(
        this.#count,
        `${entrants.length} ${entrants.length === 1 ? "entrant" : "entrants"}`,
        seeded > 0 && `, ${seeded} seeded`,
      );
      const items = entrants.map((name, index) => h("li", { class: index < seeded && "seeded" }, h("bdi", {}, name)));
      fill(this.#preview, h("ol", { tabindex: 0, "aria-label": "Entrants as read" }, items));
    } catch (error) {
      if (signal.aborted) return;
      const isBlank = !this.#file.value && !this.#text.value.trim();
      fill(this.#count);
      fill(this.#preview, !isBlank && h("p", { class: "error", role: "alert" }, describe(error)));
    }
  }

  /**
   * As the default value, it gives way to a number that the organiser has typed.
   *
   * @param {number} seeded
   */
  #suggestSeeded(seeded) {
    this.#seeded.defaultValue = String(seeded);
  }

  /**
   * @param {AbortSignal} [signal]
   */
  async #parse(signal) {
    const source = this.#file.files?.[0] ?? new Blob([this.#text.value]);
    if (source.size > MOST_BYTES) throw new Error("that is over 2.5 MiB: save just the entrants");
    const bytes = new Uint8Array(await source.arrayBuffer());
    const file = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    return this.#draws.call("ParseEntrants", { file }, signal);
  }
}

/** @param {string} name */
function quote(name) {
  return /[",;]/.test(name) ? `"${name.replace(/"/g, '""')}"` : name;
}
