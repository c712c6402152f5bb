/** The dialog that shows how an entry sheet was read, and lets the organiser overrule that. */

import { showForm } from "../../../shared/dialogs.js";
import { fill, h } from "../../../shared/dom.js";
import { field, select, toggle } from "../../../shared/fields.js";
import { describe } from "../../../shared/notices.js";
import { counted, dotted } from "../words.js";
import { SheetTable } from "./sheet-table.js";

/** @import { SheetNote } from "umpire/draw" */
/** @import { EntrySheet } from "./entry-sheet.js" */

/** @type {[string, string][]} */
const ENCODINGS = [
  ["UTF-8", "Unicode"],
  ["windows-1252", "Western European"],
  ["macintosh", "Western European, from a Mac"],
  ["windows-1250", "Central European"],
  ["windows-1257", "Baltic"],
  ["windows-1254", "Turkish"],
  ["windows-1251", "Cyrillic"],
  ["windows-1253", "Greek"],
  ["windows-1255", "Hebrew"],
  ["windows-1256", "Arabic"],
  ["windows-874", "Thai"],
  ["windows-1258", "Vietnamese"],
  ["Shift_JIS", "Japanese"],
  ["EUC-KR", "Korean"],
  ["GBK", "Simplified Chinese"],
  ["Big5", "Traditional Chinese"],
];

export class SheetDialog {
  #sheet;
  #options = h("div", { class: "row" });
  #summary = h("p", { id: "sheet-summary", class: "eyebrow", role: "status" });
  #remarks = h("div", { class: "stack tight" });
  #area = h("div", { class: "stack" });
  /** @type {SheetTable[]} */
  #tables = [];
  #shape = "";

  /** @param {EntrySheet} sheet */
  constructor(sheet) {
    this.#sheet = sheet;
  }

  /** @param {SheetNote} [note] whose row to start at */
  async open(note) {
    const show = () => this.#show();
    this.#sheet.addEventListener("change", show);
    show();
    const hint = h(
      "p",
      { class: "hint" },
      "Change what a column is taken for, tick rows in or out, or correct a cell. Your file stays as it is.",
    );
    const closed = showForm("How the sheet was read", [hint, this.#options, this.#summary, this.#remarks, this.#area]);
    if (note) this.#pointAt(note);
    await closed;
    this.#sheet.removeEventListener("change", show);
  }

  #show() {
    const { reading, error } = this.#sheet;
    const { events = [], problems = [], sheets = [] } = reading ?? {};
    const counts = events.map(({ name, entrants = [] }) =>
      name ? `${name}: ${entrants.length}` : counted(entrants.length, "entrant"),
    );
    fill(this.#options, this.#sheetSwitches(), this.#encodingField());
    fill(this.#summary, !error && dotted(...counts));
    fill(
      this.#remarks,
      error
        ? h("p", { class: "error", role: "alert" }, describe(error))
        : remarks(this.#sheet, (note) => this.#pointAt(note)),
    );

    const read = sheets.filter((sheet) => sheet.read);
    const shape = [reading?.encoding, ...read.map(SheetTable.shapeOf)].join();
    if (shape !== this.#shape) {
      this.#tables = read.map((sheet) => new SheetTable(this.#sheet, sheet));
      fill(
        this.#area,
        this.#tables.map(({ element }) => element),
      );
    }
    this.#shape = shape;
    // After a choice that was refused, the table keeps showing that choice, so that it can be undone.
    if (!error) for (const [index, table] of this.#tables.entries()) table.show(read[index], problems);
  }

  #sheetSwitches() {
    const { reading, choices } = this.#sheet;
    const sheets = reading?.sheets ?? [];
    if (sheets.length < 2) return [];
    const boxes = sheets.map(({ name = "", read }, index) => {
      const checked = choices.sheets?.length ? choices.sheets.includes(name) : read;
      return h("input", { id: `sheet-${index}`, type: "checkbox", value: name, checked });
    });
    for (const box of boxes) {
      box.addEventListener("change", () => {
        const names = boxes.filter(({ checked }) => checked).map(({ value }) => value);
        const isKept = (/** @type {{ sheet?: string }} */ { sheet = "" }) => names.includes(sheet);
        const { columns, rows, cells } = this.#sheet.choices;
        // With no sheet at all the reader would choose again, so wait for the next one to be ticked.
        if (names.length === 0) return;
        this.#sheet.choose({
          sheets: names,
          columns: columns?.filter(isKept),
          rows: rows?.filter(isKept),
          cells: cells?.filter(isKept),
        });
      });
    }
    return [h("strong", {}, "Sheets to read"), ...boxes.map((box) => toggle(box.value, box))];
  }

  #encodingField() {
    const used = this.#sheet.choices.encoding ?? this.#sheet.reading?.encoding;
    if (!used || !this.#sheet.isFile) return undefined;
    const names = new Map([[used, ""], ...ENCODINGS]);
    const encoding = select(
      [...names].map(([code, name]) => [code, dotted(name, code)]),
      used,
      { id: "encoding" },
    );
    encoding.addEventListener("change", () => this.#sheet.choose({ ...this.#sheet.choices, encoding: encoding.value }));
    return field("Encoding, if accents look wrong", encoding);
  }

  /** @param {SheetNote} note */
  #pointAt(note) {
    for (const table of this.#tables) table.pointAt(note);
  }
}

/**
 * What must be settled, and then what the reader skipped, chose or guessed. Each leads to its row.
 *
 * @param {EntrySheet} sheet
 * @param {(note: SheetNote) => void} onPick
 */
export function remarks({ reading }, onPick) {
  /** @type {(notes: SheetNote[] | undefined, kind: string, label: string) => HTMLElement | undefined} */
  const list = (notes, kind, label) => {
    const items = notes?.map((note) => {
      const show =
        note.row && h("button", { type: "button", class: "small quiet", onclick: () => onPick(note) }, "Show");
      return h("p", {}, h("span", {}, describe(note.text)), show);
    });
    return items && h("div", { class: `remarks ${kind}`, role: "group", "aria-label": label, tabindex: 0 }, items);
  };
  return [list(reading?.problems, "error", "Problems"), list(reading?.notes, "callout", "Notes")];
}
