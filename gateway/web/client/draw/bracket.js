/** Draws the matches: a column a round, joined by lines. */

import { fill, h } from "../../shared/dom.js";
import { sideOf, statusOf } from "./words.js";

/** @import { Match, Slot } from "umpire/draw" */
/** @import { Draw } from "./wire.js" */

export class Bracket {
  #element;
  #onPick;
  /** @type {{ match: Match, cell: HTMLElement }[]} */
  #shown = [];

  /**
   * @param {HTMLElement} element
   * @param {(number: number) => void} [onPick] makes a button of each match that can take a result
   */
  constructor(element, onPick) {
    this.#element = element;
    this.#onPick = onPick;
  }

  /**
   * Redraws only the matches that changed, which keeps the scroll position and a large draw quick.
   *
   * @param {Draw} draw
   */
  show(draw) {
    if (draw.matches.length !== this.#shown.length) this.#layOut(draw);
    for (const [index, match] of draw.matches.entries()) {
      const shown = this.#shown[index];
      if (shown.match === match && shown.cell.firstChild) continue;
      shown.match = match;
      fill(shown.cell, this.#card(match));
    }
  }

  /** @param {Draw} draw */
  #layOut(draw) {
    this.#shown = draw.matches.map((match) => ({ match, cell: h("li") }));
    const isTree = draw.format !== "DRAW_FORMAT_ROUND_ROBIN";
    const sections = sectionsOf(draw).map(([title, matches]) => {
      const rounds = roundsOf(matches);
      const columns = rounds.map((round, index) => {
        const feeders = isTree ? (rounds[index - 1]?.length ?? 0) / round.length : 0;
        const cells = round.map((match) => this.#shown[match.number - 1].cell);
        return h(
          "div",
          { class: "round", "data-feeders": feeders },
          h("h3", { class: "eyebrow" }, round[0].roundName),
          h("ol", {}, cells),
        );
      });
      return h(
        "section",
        { class: "stack" },
        h("h2", {}, title),
        h(
          "div",
          { class: isTree ? "tree scroll" : "rounds", tabindex: isTree && 0, role: "group", "aria-label": title },
          columns,
        ),
      );
    });
    fill(this.#element, sections);
  }

  /** @param {Match} match */
  #card(match) {
    const isBye = match.slots.some((slot) => slot.bye);
    const classes = [
      "match",
      isBye && "bye",
      match.state === "MATCH_STATE_PLAYING" && "playing",
      match.conflict && "conflict",
    ];
    const attributes = { id: `match-${match.number}`, class: classes.filter(Boolean).join(" ") };
    const content = [
      h(
        "span",
        { class: "caption" },
        h("span", { class: "number" }, `Match ${match.number}`),
        h("span", { class: "name status" }, statusOf(match)),
      ),
      ...match.slots.map((slot) => side(slot, match)),
    ];
    const onPick = this.#onPick;
    return onPick && !isBye && match.state !== "MATCH_STATE_WAITING"
      ? h("button", { ...attributes, type: "button", onclick: () => onPick(match.number) }, content)
      : h("div", attributes, content);
  }
}

/**
 * @param {Slot} slot
 * @param {Match} match
 */
function side(slot, match) {
  const won = slot.seed !== undefined && slot.seed === match.winnerSeed;
  const kind = won ? "won" : slot.seed === undefined ? "unknown" : match.decision ? "lost" : "";
  return h(
    "span",
    { class: `side ${kind}` },
    h("span", { class: "seed", "aria-hidden": true }, slot.seed),
    h("span", { class: "name", title: slot.name }, sideOf(slot)),
    won && !match.slots.some((other) => other.bye) && h("span", { class: "tick", role: "img", "aria-label": "won" }),
  );
}

/**
 * @param {Draw} draw
 * @returns {[title: string, matches: Match[]][]}
 */
function sectionsOf(draw) {
  const isDouble = draw.format === "DRAW_FORMAT_DOUBLE_ELIMINATION";
  /** @param {...Match["stage"]} stages */
  const among = (...stages) => draw.matches.filter((match) => stages.includes(match.stage));
  /** @type {[string, Match[]][]} */
  const sections = [
    [isDouble ? "Winners’ bracket" : "Matches", among("STAGE_MAIN", "STAGE_FINAL")],
    ["Losers’ bracket", among("STAGE_LOSERS")],
    ["Play-off", among("STAGE_THIRD_PLACE")],
  ];
  return sections.filter(([, matches]) => matches.length > 0);
}

/** @param {Match[]} matches in bracket order */
function roundsOf(matches) {
  /** @type {Match[][]} */
  const rounds = [];
  for (const [index, match] of matches.entries()) {
    if (match.round === matches[index - 1]?.round) rounds[rounds.length - 1].push(match);
    else rounds.push([match]);
  }
  return rounds;
}
