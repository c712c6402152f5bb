/** A grid of small boards, each a link to its match. */

import { pathTo } from "../../shared/address.js";
import { fill, h } from "../../shared/dom.js";
import { Board } from "./board.js";
import { billing, duration } from "./scoreboard.js";

/** @import { Scoreboard } from "umpire/tennis" */

export class MatchList {
  #element;
  #empty;
  /** @type {Map<string, Card>} */
  #cards = new Map();

  /**
   * @param {HTMLElement} element
   * @param {string} emptyText
   */
  constructor(element, emptyText) {
    this.#element = element;
    this.#empty = h("p", { class: "empty" }, emptyText);
  }

  /**
   * @param {Scoreboard[]} scoreboards
   * @returns {boolean} whether the matches are other than before
   */
  show(scoreboards) {
    const cards = scoreboards.map((scoreboard) => {
      const card = this.#cards.get(scoreboard.matchId) ?? new Card(scoreboard.matchId);
      card.show(scoreboard);
      return card;
    });
    this.#cards = new Map(cards.map((card) => [card.matchId, card]));
    const elements = cards.length ? cards.map((card) => card.element) : [this.#empty];
    // Left alone while the order holds, so that a point on one court does not spoil a tap on another.
    const { children } = this.#element;
    const same = children.length === elements.length && elements.every((element, index) => element === children[index]);
    if (!same) fill(this.#element, elements);
    return !same;
  }
}

class Card {
  #heading = h("p", { class: "match-heading" });
  #panel = h("div");
  #board = new Board(this.#panel, { compact: true });
  #version = 0;

  /** @param {string} matchId */
  constructor(matchId) {
    const href = pathTo("/tennis/board", { id: matchId });
    this.matchId = matchId;
    this.element = h("a", { id: `match-${matchId}`, class: "card board match", href }, this.#heading, this.#panel);
  }

  /** @param {Scoreboard} scoreboard */
  show(scoreboard) {
    if (scoreboard.version === this.#version) return;
    this.#version = scoreboard.version;
    fill(this.#heading, h("span", { class: "name" }, billing(scoreboard)), duration(scoreboard));
    this.#board.show(scoreboard);
  }
}
