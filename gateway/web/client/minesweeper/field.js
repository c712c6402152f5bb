/** A page's copy of a session, kept up to date from changes. */

/** @import { Cell, GetHintResponse, RevealResponse, Session } from "umpire/minesweeper" */

/** @typedef {Pick<RevealResponse, "session" | "changes">} Update a reply, or a message of a watch */

const NAMES = new Map([
  ["#", "covered"],
  ["F", "flagged"],
  ["*", "mine"],
  ["0", "empty"],
]);

export class Field {
  #rows;
  /** @type {GetHintResponse | undefined} */
  hint;

  /** @param {Session} session one with its rows */
  constructor(session) {
    this.session = session;
    this.#rows = [...(session.rows ?? [])];
  }

  get isOver() {
    return this.session.state !== "STATE_PLAYING";
  }

  /**
   * Takes in the next version. Replies and the watch both bring it, so any other is ignored.
   *
   * @param {Update} update
   * @returns {boolean} whether it was the next
   */
  advance({ session, changes }) {
    if (session.version !== this.session.version + 1) return false;
    // A flag changes no chance, so the player can flag from the heat map.
    if (changes && session.flags === this.session.flags) this.hint = undefined;
    this.session = session;
    changes?.rows.forEach((changed, index) => {
      const row = this.#rows[changes.y + index];
      const merged = changed.replace(/\./g, (_, column) => row[changes.x + column]);
      this.#rows[changes.y + index] = row.slice(0, changes.x) + merged + row.slice(changes.x + merged.length);
    });
    return true;
  }

  /**
   * @param {Cell} cell
   * @returns {string | undefined} its symbol, as in a session's rows; undefined off the board
   */
  face({ x, y }) {
    return this.#rows[y]?.[x];
  }

  /**
   * @param {Cell} cell
   * @returns {number | undefined} its chance of a mine, if the hint covers it
   */
  chance({ x, y }) {
    if (!this.hint) return undefined;
    const { area, probabilities } = this.hint;
    const [column, row] = [x - area.x, y - area.y];
    return column >= 0 && column < area.width ? probabilities[row * area.width + column] : undefined;
  }

  /**
   * @param {Cell} cell
   * @returns {Cell[]} its neighbours, row by row
   */
  around({ x, y }) {
    const block = [y - 1, y, y + 1].flatMap((row) => [x - 1, x, x + 1].map((column) => ({ x: column, y: row })));
    return block.filter((cell) => this.face(cell) && (cell.x !== x || cell.y !== y));
  }

  /**
   * A cell in words, for a screen reader.
   *
   * @param {Cell} cell
   */
  describe(cell) {
    const face = this.face(cell) ?? "";
    const chance = "#F".includes(face) ? this.chance(cell) : undefined;
    const risk = chance === undefined ? "" : `, ${percent(chance)}% risk`;
    return `(${cell.x}, ${cell.y}) ${NAMES.get(face) ?? face}${risk}`;
  }
}

/**
 * A chance in whole per cent, where 0 and 100 are kept for what is certain.
 *
 * @param {number} chance
 */
export function percent(chance) {
  return chance === 0 || chance === 1 ? chance * 100 : Math.min(99, Math.max(1, Math.round(chance * 100)));
}
