/** Takes entrants pasted or from a file. The server reads both, and this shows what it understood. */

import { fill, h } from "../../../shared/dom.js";
import { field, showFields, toggle } from "../../../shared/fields.js";
import { describe } from "../../../shared/notices.js";
import { counted } from "../words.js";
import { splitPair } from "./pairs.js";

/** @import { DrawService, Entry, Standing } from "umpire/draw" */
/** @import { Service } from "../../../shared/net/service.js" */

/** As base64, more would not fit in a request. */
const MOST_BYTES = 2.5 * 2 ** 20;
const TYPING_PAUSE_MS = 400;
const MOST_NAMED = 6;

export class EntrantsEditor {
  #draws;
  #others;
  #text = h("textarea", { id: "entrants", rows: 8, spellcheck: "false", placeholder: "Ann Lee\nBo Ng\nCy Young" });
  #file = h("input", { id: "entrants-file", type: "file", accept: ".csv,.tsv,.txt,.xlsx" });
  #pairs = h("input", { id: "pairs", type: "checkbox" });
  #shuffle = h("input", { id: "shuffle", type: "checkbox" });
  #seeded = h("input", { id: "seeded", type: "number", min: 0, value: 0 });
  #preview = h("div", { id: "entrants-preview", class: "preview stack tight" });
  #count = h("p", { id: "entrants-count", class: "eyebrow", role: "status" });
  #pairsField = toggle("Each line is a pair", this.#pairs);
  #seededField = field("How many are seeded", this.#seeded);
  #reading = new AbortController();
  #timer = 0;
  /** @type {Map<string, string[] | undefined>} the people of the entrants that it started from */
  #known = new Map();
  /** @type {string[]} as last read */
  people = [];

  /**
   * @param {Service<DrawService>} draws
   * @param {{ idSuffix?: string, others?: () => string[] }} [options] `others` gives the people of the other events
   */
  constructor(draws, { idSuffix = "", others = () => [] } = {}) {
    this.#draws = draws;
    this.#others = others;
    const hint = "A name a line, best first, or a table with Name and Seed columns. A pair is Ann Lee / Bo Ng.";
    this.element = h(
      "div",
      { class: "stack" },
      field("Entrants", this.#text, hint),
      field("Or a file: text, CSV or Excel", this.#file),
      h(
        "div",
        { class: "stack tight" },
        this.#count,
        this.#preview,
        this.#pairsField,
        toggle("Draw the unseeded at random", this.#shuffle),
        this.#seededField,
      ),
    );
    for (const part of this.element.querySelectorAll("[id]")) part.id += idSuffix;
    this.#suggest([], 0);

    for (const option of [this.#pairs, this.#shuffle, this.#seeded]) {
      option.addEventListener("change", () => this.#showPreview());
    }
    this.#shuffle.addEventListener("change", () => showFields(this.#seededField, this.#shuffle.checked));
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

  /** @param {Standing[]} entrants best first */
  startFrom(entrants) {
    const hasSeeds = entrants.some(({ seeding }) => seeding);
    const rows = entrants.map(({ name, seeding }) => (seeding ? `${quote(name)},${seeding}` : quote(name)));
    this.#text.value = [hasSeeds ? "Name,Seed" : "Name", ...rows].join("\n");
    this.#known = new Map(entrants.map(({ name, players }) => [name, players]));
    this.#showPreview();
  }

  /**
   * Throws if the entrants cannot be read.
   *
   * @param {AbortSignal} [signal]
   * @returns {Promise<{ entrants: Entry[], seeded: number | undefined }>}
   */
  async read(signal) {
    const { entrants: names, seeded } = await this.#parse(signal);
    this.#suggest(names, seeded);
    const entrants = names.map((name) => this.#entryFor(name));
    this.people = entrants.flatMap(({ players }) => players);
    return { entrants, seeded: this.#shuffle.checked ? Number(this.#seeded.value) : undefined };
  }

  /** @param {string} name */
  #entryFor(name) {
    const known = this.#known.get(name);
    if (known && known.join(" / ") !== name) return { name, players: known };
    const players = this.#pairs.checked ? splitPair(name) : [name];
    if (!players) throw new Error(`“${name}” is not a pair: write two names with / between them.`);
    return { players };
  }

  async #showPreview() {
    this.#reading.abort();
    this.#reading = new AbortController();
    const { signal } = this.#reading;
    try {
      const { entrants, seeded = 0 } = await this.read(signal);
      fill(
        this.#count,
        counted(entrants.length, this.#pairs.checked ? "pair" : "entrant"),
        seeded > 0 && `, ${seeded} seeded`,
      );
      const items = entrants.map(({ name, players }, index) =>
        h("li", { class: index < seeded && "seeded" }, h("bdi", {}, name ?? players?.join(" / "))),
      );
      const list = h(
        "ol",
        { class: this.#pairs.checked && "of-pairs", tabindex: 0, "aria-label": "Entrants as read" },
        items,
      );
      fill(this.#preview, list, this.#overlap());
    } catch (error) {
      if (signal.aborted) return;
      const isBlank = !this.#file.value && !this.#text.value.trim();
      fill(this.#count);
      fill(this.#preview, !isBlank && h("p", { class: "error", role: "alert" }, describe(error)));
    }
  }

  /** Says who is new to the draw, since a misspelt name would be planned as another person. */
  #overlap() {
    const others = new Set(this.#others().map((name) => name.toLowerCase()));
    const strangers = this.people.filter((name) => !others.has(name.toLowerCase()));
    const shared = this.people.length - strangers.length;
    if (shared === 0) return undefined;
    const named =
      strangers.length > 0 && strangers.length <= MOST_NAMED && ` Only in this one: ${strangers.join(", ")}.`;
    return h("p", { class: "hint" }, `${counted(shared, "person is", "people are")} in another event too.`, named);
  }

  /**
   * As default values, these give way to whatever the organiser has chosen.
   *
   * @param {string[]} names
   * @param {number} seeded
   */
  #suggest(names, seeded) {
    const pairs = names.filter(splitPair).length;
    this.#pairs.defaultChecked = 2 * pairs > names.length;
    this.#pairsField.hidden = pairs === 0 && !this.#pairs.checked;
    this.#shuffle.defaultChecked = seeded > 0;
    this.#seeded.defaultValue = String(seeded);
    showFields(this.#seededField, this.#shuffle.checked);
  }

  /** @param {AbortSignal} [signal] */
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
