/** One sheet as a table, in which a column's meaning, a row's tick and a cell can be changed. */

import { h } from "../../../shared/dom.js";
import { select } from "../../../shared/fields.js";

/** @import { ColumnMeaning, Sheet, SheetNote, SheetRow } from "umpire/draw" */

/** @type {Record<ColumnMeaning, string>} */
const MEANINGS = {
  COLUMN_MEANING_IGNORED: "Not read",
  COLUMN_MEANING_NAME: "Name",
  COLUMN_MEANING_GIVEN_NAME: "First name",
  COLUMN_MEANING_MIDDLE_NAME: "Middle name",
  COLUMN_MEANING_SURNAME: "Last name",
  COLUMN_MEANING_PARTNER: "Partner",
  COLUMN_MEANING_PARTNER_GIVEN_NAME: "Partner’s first name",
  COLUMN_MEANING_PARTNER_SURNAME: "Partner’s last name",
  COLUMN_MEANING_TEAM: "Team",
  COLUMN_MEANING_SEED: "Seed",
  COLUMN_MEANING_RANK: "Rank, lowest first",
  COLUMN_MEANING_RATING: "Rating, highest first",
  COLUMN_MEANING_EVENTS: "Events entered",
  COLUMN_MEANING_EVENT: "One event",
  COLUMN_MEANING_STATUS: "Playing or not",
};

/** A field for every cell of a long sheet would take seconds to draw, so rows come a batch at a time. */
const BATCH = 100;

export class SheetTable {
  #source;
  #sheet;
  /** @type {SheetNote[]} */
  #problems = [];
  #meanings;
  /** @type {Map<number, { line: HTMLElement, tick: HTMLInputElement }>} by row */
  #drawn = new Map();
  #body = h("tbody");
  #more = h(
    "button",
    { type: "button", class: "small", onclick: () => this.#drawUpTo(this.#drawn.size + BATCH) },
    "More rows",
  );

  /**
   * @param {import("./entry-sheet.js").EntrySheet} source
   * @param {Sheet} sheet
   */
  constructor(source, sheet) {
    this.#source = source;
    this.#sheet = sheet;
    this.#meanings = (sheet.columns ?? []).map(({ column, heading }) => {
      const meaning = select(Object.entries(MEANINGS), undefined, {
        "aria-label": `Meaning of ${heading ?? `column ${column}`}`,
      });
      meaning.addEventListener("change", () => {
        const choice = { sheet: sheet.name, column, meaning: /** @type {ColumnMeaning} */ (meaning.value) };
        const others = source.choices.columns?.filter((old) => old.sheet !== sheet.name || old.column !== column);
        source.choose({ ...source.choices, columns: [...(others ?? []), choice] });
      });
      return meaning;
    });
    const head = h(
      "tr",
      {},
      h("th", { scope: "col" }, "Row"),
      (sheet.columns ?? []).map(({ heading }, index) =>
        h("th", { scope: "col" }, h("p", { class: "name" }, heading), this.#meanings[index]),
      ),
    );
    this.element = h(
      "section",
      { class: "stack tight" },
      sheet.name && h("h3", {}, sheet.name),
      h("div", { class: "sheet-table scroll" }, h("table", {}, h("thead", {}, head), this.#body), this.#more),
    );
    this.#drawUpTo(BATCH);
  }

  /** @param {Sheet} sheet */
  static shapeOf({ name, columns = [], rows = [] }) {
    return JSON.stringify([name, columns.map(({ column }) => column), rows.map(({ row }) => row)]);
  }

  /**
   * Leaves the cells alone, since the organiser may be typing in one.
   *
   * @param {Sheet} sheet of the same shape
   * @param {SheetNote[]} problems
   */
  show(sheet, problems) {
    this.#sheet = sheet;
    this.#problems = problems;
    for (const [index, { meaning }] of (sheet.columns ?? []).entries()) {
      this.#meanings[index].value = meaning;
      this.#meanings[index].classList.toggle("used", meaning !== "COLUMN_MEANING_IGNORED");
    }
    for (const { row, taken = false } of sheet.rows ?? []) {
      const drawn = this.#drawn.get(row);
      if (!drawn) continue;
      const hasProblem = problems.some((note) => note.row === row && note.sheet === sheet.name);
      // A row with a problem gives no entrant yet. It keeps its tick, since clearing that is one way to settle it.
      drawn.tick.checked = taken || hasProblem;
      drawn.line.classList.toggle("left-out", !drawn.tick.checked);
      drawn.line.classList.toggle("headings", row === sheet.headerRow);
      drawn.line.classList.toggle("problem", hasProblem);
    }
  }

  /** @param {SheetNote} note one about another sheet is ignored */
  pointAt({ sheet, row = 0 }) {
    if (sheet !== this.#sheet.name) return;
    this.#drawUpTo((this.#sheet.rows ?? []).findIndex((other) => other.row === row) + 5);
    this.#drawn.get(row)?.line.scrollIntoView({ block: "center" });
    this.#drawn.get(row)?.tick.focus();
  }

  /** @param {number} count */
  #drawUpTo(count) {
    const rows = this.#sheet.rows ?? [];
    for (const row of rows.slice(this.#drawn.size, count)) this.#body.append(this.#line(row));
    this.#more.hidden = this.#drawn.size === rows.length;
    this.show(this.#sheet, this.#problems);
  }

  /** @param {SheetRow} given */
  #line({ row, cells = [] }) {
    const source = this.#source;
    const sheet = this.#sheet.name;
    const tick = h("input", { type: "checkbox", "aria-label": `Take row ${row}` });
    tick.addEventListener("change", () => {
      const others = source.choices.rows?.filter((old) => old.sheet !== sheet || old.row !== row);
      source.choose({ ...source.choices, rows: [...(others ?? []), { sheet, row, taken: tick.checked }] });
    });
    const fields = (this.#sheet.columns ?? []).map(({ column }, index) => {
      const input = h("input", {
        value: cells[index],
        title: cells[index],
        "aria-label": `Row ${row}, column ${column}`,
      });
      input.addEventListener("change", () => {
        const others = source.choices.cells?.filter(
          (old) => old.sheet !== sheet || old.row !== row || old.column !== column,
        );
        source.choose({ ...source.choices, cells: [...(others ?? []), { sheet, row, column, text: input.value }] });
      });
      // Enter would close the dialog.
      input.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
      input.addEventListener("keyup", (event) => event.key === "Enter" && tick.focus());
      return h("td", {}, input);
    });
    const line = h("tr", {}, h("th", { scope: "row" }, h("label", {}, tick, row)), fields);
    this.#drawn.set(row, { line, tick });
    return line;
  }
}
