/** The start page: a form for a new board, and the games played here before. */

import { pathTo } from "../../shared/address.js";
import { askToConfirm } from "../../shared/dialogs.js";
import { byId, fill, h } from "../../shared/dom.js";
import { choiceOf, onSubmit } from "../../shared/forms.js";
import { PLAY_PATH } from "./sessions.js";

const LISTED = 10;

export class Lobby {
  #page;
  #sessions;
  #form = byId("new-game", HTMLFormElement);

  /**
   * @param {import("../../shared/page.js").Page} page
   * @param {import("./sessions.js").Sessions} sessions
   */
  constructor(page, sessions) {
    this.#page = page;
    this.#sessions = sessions;
  }

  start() {
    onSubmit(this.#form, async (fields) => this.#sessions.play(board(fields)));
    this.#form.addEventListener("change", () => this.#show());
    // After Back, the form is as it was left and the list has a new game.
    this.#form.ownerDocument.defaultView?.addEventListener("pageshow", () => this.#show());
    this.#show();
  }

  #show() {
    byId("custom").hidden = new FormData(this.#form).get("preset") !== "";
    const games = this.#sessions.list().slice(0, LISTED);
    byId("earlier").hidden = games.length === 0;
    fill(
      byId("games"),
      games.map((held) => this.#entry(held)),
    );
  }

  /** @param {import("../../shared/tokens.js").SavedToken} held */
  #entry(held) {
    const label = held.label || `Game ${held.id}`;
    const remove = async () => {
      if (!(await askToConfirm("Delete this game?", "Its replay and its links will stop working.", "Delete"))) return;
      await this.#page.notices.attempt(() => this.#sessions.delete(held));
      this.#show();
    };
    return h(
      "li",
      {},
      h("a", { href: pathTo(PLAY_PATH, { id: held.id }) }, label),
      h("button", { class: "quiet small", "aria-label": `Delete ${label}`, onclick: remove }, "Delete"),
    );
  }
}

/**
 * @param {FormData} fields
 * @returns {import("umpire/minesweeper").CreateSessionRequest}
 */
function board(fields) {
  if (fields.get("preset")) return { preset: choiceOf(fields, "preset"), firstMove: choiceOf(fields, "firstMove") };
  const [width, height, mines] = ["width", "height", "mines"].map((name) => {
    const text = String(fields.get(name));
    if (!/^\d{1,9}$/.test(text)) throw new Error(`${name} must be a whole number, such as 20`);
    return Number(text);
  });
  return { width, height, mines, firstMove: choiceOf(fields, "firstMove") };
}
