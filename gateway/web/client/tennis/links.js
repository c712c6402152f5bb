/** The links that tennis pages hand out. */

/** @typedef {import("../../shared/share.js").Link} Link */

/**
 * @param {import("../../shared/address.js").Parameters} parameters a match's `id`, or a `channel`
 * @returns {Link}
 */
export function boardLink(parameters) {
  const hint = "Anyone with this link can watch.";
  return { id: "board-link", label: "Scoreboard", hint, path: "/tennis/board", parameters };
}

/**
 * @param {import("../../shared/address.js").Parameters} parameters as for a board, and the overlay's options
 * @returns {Link}
 */
export function overlayLink(parameters) {
  const hint = "In OBS, add it as a browser source the size of your picture.";
  return { id: "overlay-link", label: "Overlay", hint, path: "/tennis/overlay", parameters };
}

/**
 * @param {string} id
 * @param {string} token
 * @returns {Link}
 */
export function scorerLink(id, token) {
  const hint = "Anyone with this link can change the score.";
  return { id: "scorer-link", label: "Another scorer", hint, path: "/tennis/score", parameters: { id, token } };
}
