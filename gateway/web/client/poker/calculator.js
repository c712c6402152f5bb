/** The equity calculator: pick cards from a deck, and the odds follow. */

import { fill, h } from "../../shared/dom.js";
import { describe } from "../../shared/notices.js";
import { cardName, emptyPlace, faceUp } from "./cards.js";
import { BOARD, Matchup } from "./matchup.js";

/** @import { GetEquityResponse, PokerService } from "umpire/poker" */
/** @import { Service } from "../../shared/net/service.js" */

export class Calculator {
  #page;
  #poker;
  #views;
  #matchup = new Matchup();
  #asking = new AbortController();

  /**
   * @param {import("../../shared/page.js").Page} page
   * @param {Service<PokerService>} poker
   * @param {{ matchup: HTMLElement, deck: HTMLElement, summary: HTMLElement }} views
   */
  constructor(page, poker, views) {
    this.#page = page;
    this.#poker = poker;
    this.#views = views;
  }

  /** @param {Matchup} matchup */
  start(matchup) {
    this.#matchup = matchup;
    this.#update();
  }

  addHand() {
    this.#change(() => this.#matchup.addHand());
  }

  /** @param {() => void} change */
  #change(change) {
    this.#page.notices.attempt(async () => {
      change();
      this.#update();
    });
  }

  async #update() {
    const { hands, board, complete } = this.#matchup;
    this.#page.address.update({ cards: String(this.#matchup) });
    this.#asking.abort();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    this.#showDeck();
    this.#showMatchup(undefined);
    fill(this.#views.summary, complete ? "Counting…" : "Pick two cards for each hand.");
    if (!complete) return;
    try {
      const odds = await this.#poker.call("GetEquity", { hands: hands.map((cards) => ({ cards })), board }, signal);
      if (signal.aborted) return;
      this.#showMatchup(odds);
      fill(this.#views.summary, `Exact, over ${odds.boards.toLocaleString("en")} board${odds.boards > 1 ? "s" : ""}.`);
    } catch (error) {
      if (!signal.aborted) fill(this.#views.summary, describe(error));
    }
  }

  #showDeck() {
    const cards = [..."hsdc"].flatMap((suit) => [..."AKQJT98765432"].map((rank) => rank + suit));
    const buttons = cards.map((card) => {
      const out = this.#matchup.places.includes(card);
      const onclick = () => this.#change(() => this.#matchup.toggle(card));
      return h("button", { id: `pick-${card}`, class: "pick", "aria-pressed": out, onclick }, faceUp(card));
    });
    fill(this.#views.deck, buttons);
  }

  /** @param {GetEquityResponse | undefined} odds */
  #showMatchup(odds) {
    const { hands } = this.#matchup;
    const rows = hands.map((_, hand) => {
      const name = `Hand ${hand + 1}`;
      const onclick = () => this.#change(() => this.#matchup.removeHand(hand));
      return h(
        "div",
        { class: "contender" },
        this.#places(name, BOARD + 2 * hand, 2),
        h("div", { class: "stack tight" }, odds ? share(odds, hand) : h("span", { class: "muted" }, name)),
        hands.length > 2 && h("button", { class: "quiet small", "aria-label": `Remove ${name}`, onclick }, "✕"),
      );
    });
    fill(this.#views.matchup, rows, h("p", { class: "eyebrow" }, "Board"), this.#places("Board", 0, BOARD));
  }

  /**
   * @param {string} name
   * @param {number} first
   * @param {number} count
   */
  #places(name, first, count) {
    const buttons = this.#matchup.places.slice(first, first + count).map((card, index) => {
      const place = first + index;
      const attributes = {
        id: `place-${place}`,
        class: "pick",
        "aria-label": card ? `Take back the ${cardName(card)}` : "Empty place",
        "aria-current": place === this.#matchup.chosen,
        onclick: () => this.#change(() => this.#matchup.empty(place)),
      };
      return h("button", attributes, card ? faceUp(card) : emptyPlace());
    });
    return h("div", { class: "cards", role: "group", "aria-label": name }, buttons);
  }
}

/**
 * @param {GetEquityResponse} odds
 * @param {number} hand
 */
function share({ equities, wins, ties, boards }, hand) {
  const percent = (/** @type {number} */ fraction) => `${(100 * fraction).toFixed(2)}%`;
  return [
    h(
      "p",
      { class: "row spread" },
      h("strong", { class: "equity" }, percent(equities[hand])),
      h("span", { class: "hint" }, `wins ${percent(wins[hand] / boards)}, ties ${percent(ties[hand] / boards)}`),
    ),
    h("div", { class: "bar", "--share": equities[hand] }),
  ];
}
