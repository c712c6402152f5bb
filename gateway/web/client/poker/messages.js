/** What the poker pages share: the service, the names of its games, and questions about a table. */

/** @import { Table } from "umpire/poker" */

export const POKER = "umpire.poker.v1.PokerService";

/** The kinds under which a browser keeps a table's tokens. One device may hold both. */
export const DEALER = "poker";
export const SEAT = "poker-seat";

/** @type {Readonly<Record<string, string>>} */
export const GAME_NAMES = Object.freeze({
  VARIANT_HOLDEM: "Texas hold’em",
  VARIANT_OMAHA: "Omaha",
  VARIANT_FIVE_CARD_STUD: "Five-card stud",
  VARIANT_SIMPLE: "The simple game",
});

/** @param {Table} table */
export function handInPlay({ hand }) {
  return hand?.state === "HAND_STATE_PLAYING" ? hand : undefined;
}

/**
 * Whether a seat holds cards that can still win.
 *
 * @param {Table} table
 * @param {number} seat
 */
export function isStillIn(table, seat) {
  return handInPlay(table)?.players.some((player) => player.seat === seat && !player.folded) ?? false;
}

/** @param {string} variant */
export function hasBoard(variant) {
  return variant === "VARIANT_HOLDEM" || variant === "VARIANT_OMAHA";
}
