/** One round, dealt face up. The server stores nothing of it, so this browser keeps the last. */

import { fill, h } from "../../shared/dom.js";
import { choiceOf, onSubmit } from "../../shared/forms.js";
import { scoredHand, winnersLine } from "./cards.js";

/** @import { DealResponse, PokerService } from "umpire/poker" */
/** @import { Service } from "../../shared/net/service.js" */

const LAST_ROUND = "poker:round";

export class QuickDeal {
  #page;
  #poker;
  #view;

  /**
   * @param {import("../../shared/page.js").Page} page
   * @param {Service<PokerService>} poker
   * @param {HTMLElement} view
   */
  constructor(page, poker, view) {
    this.#page = page;
    this.#poker = poker;
    this.#view = view;
  }

  /** @param {HTMLFormElement} form */
  mount(form) {
    const last = this.#page.storage.get(LAST_ROUND);
    if (last) this.#show(last);
    onSubmit(form, async (fields) => {
      const round = await this.#poker.call("Deal", {
        players: Number(fields.get("players")),
        cardsPerHand: Number(fields.get("cardsPerHand")),
        scoring: choiceOf(fields, "scoring"),
      });
      this.#page.storage.set(LAST_ROUND, round);
      this.#page.notices.announce(this.#show(round));
    });
  }

  /**
   * @param {DealResponse} round
   * @returns {string} who won
   */
  #show({ hands, winners, tieBreak }) {
    const call = winnersLine(winners.map((seat) => `Player ${seat}`));
    const tiles = hands.map((hand) =>
      h(
        "li",
        { class: hand.place === 1 ? "hand winner" : "hand" },
        h(
          "header",
          {},
          h("span", { class: "name" }, `Player ${hand.seat}`),
          hand.place === 1 && h("span", { class: "badge live" }, "Winner"),
        ),
        scoredHand(hand),
      ),
    );
    fill(
      this.#view,
      h("p", { class: "call" }, call, tieBreak && h("small", {}, tieBreak.description)),
      h("ul", { class: "hands" }, tiles),
    );
    this.#view.hidden = false;
    return call;
  }
}
