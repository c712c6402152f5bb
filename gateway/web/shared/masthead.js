/** The bar at the top of a page, which leads to every game. */

import { fill, h } from "./dom.js";

const GAMES = [
  ["/tennis", "Tennis"],
  ["/draw", "Draws"],
  ["/poker", "Poker"],
  ["/minesweeper", "Minesweeper"],
];

/**
 * @param {Element} header
 * @param {string} path of the open page
 */
export function fillMasthead(header, path) {
  const links = GAMES.map(([href = "", name]) =>
    h("a", { href, "aria-current": path.startsWith(href) ? "true" : undefined }, name),
  );
  fill(
    header,
    h(
      "a",
      { class: "wordmark", href: "/", "aria-label": "Umpire" },
      h("img", { src: "/shared/icon.svg", alt: "" }),
      h("span", {}, "Umpire"),
    ),
    h("nav", { "aria-label": "Games" }, links),
  );
}
