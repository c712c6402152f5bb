/** The sessions that this browser has started, and the way to the service. */

/** @import { CreateSessionRequest } from "umpire/minesweeper" */

const KIND = "minesweeper";
export const PLAY_PATH = "/minesweeper/play";

export class Sessions {
  #page;
  #service;

  /** @param {import("../../shared/page.js").Page} page */
  constructor(page) {
    this.#page = page;
    this.#service = page.service("umpire.minesweeper.v1.MinesweeperService");
  }

  /**
   * The service for one session, and whether this browser may play it or only watch.
   *
   * @param {string} id
   */
  open(id) {
    const token = this.#page.tokens.claim(KIND, id);
    return { service: this.#service.withToken(token), mayPlay: token !== undefined };
  }

  /**
   * Creates a session and goes to it.
   *
   * @param {CreateSessionRequest} board
   */
  async play(board) {
    const { session, token } = await this.#service.create("CreateSession", board);
    const when = new Date().toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const label = `${session.width} × ${session.height}, ${session.mines} mines · ${when}`;
    const kept = this.#page.tokens.save(KIND, session.sessionId, token, label);
    this.#page.address.go(PLAY_PATH, { id: session.sessionId, token: kept ? undefined : token });
  }

  list() {
    return this.#page.tokens.list(KIND);
  }

  /** @param {import("../../shared/tokens.js").SavedToken} held */
  async delete({ id, token }) {
    await this.#service
      .withToken(token)
      .call("DeleteSession", { sessionId: id })
      .catch((error) => {
        if (error.code !== "not_found") throw error;
      });
    this.#page.tokens.forget(KIND, id);
  }
}
