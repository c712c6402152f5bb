/** The messages of `umpire.poker.v1` as JSON, which leaves out zeros and empty lists. */

export const POKER = "umpire.poker.v1.PokerService";

/** The kinds under which a browser keeps a table's tokens. One device may hold both. */
export const DEALER = "poker";
export const SEAT = "poker-seat";

/**
 * @typedef {object} ScoredHand
 * @property {number} seat
 * @property {string[]} cards
 * @property {number} score
 * @property {number} place
 * @property {string} description
 * @property {string[]} [bestFive]
 * @property {{ category: string, cards: string[], bonus: number }[]} [combinations]
 */

/** @typedef {{ hands: ScoredHand[], winners: number[], tieBreak?: { description: string } }} Round */
/** @typedef {{ seat: number, value: string }} Entropy */
/** @typedef {{ seat: number, name: string, sittingOut?: boolean, reissued?: boolean }} Seat */

/**
 * @typedef {object} HandPlayer
 * @property {number} seat
 * @property {string} name
 * @property {number} cardCount
 * @property {string[]} [cards]
 * @property {boolean} [folded]
 * @property {ScoredHand} [result]
 */

/**
 * @typedef {object} Hand
 * @property {number} number
 * @property {string} variant
 * @property {string} state
 * @property {number} button
 * @property {number} streets
 * @property {string} [nextStreet]
 * @property {string[]} [board]
 * @property {HandPlayer[]} players
 * @property {number[]} [winners]
 * @property {{ description: string }} [tieBreak]
 * @property {string} commitment
 * @property {Entropy[]} [entropy]
 * @property {string} [seed]
 * @property {string[]} [deck]
 */

/**
 * @typedef {object} Table
 * @property {string} tableId
 * @property {number} version
 * @property {string} [name]
 * @property {string} variant
 * @property {string} seedReveal
 * @property {boolean} [closed]
 * @property {Seat[]} [seats]
 * @property {Hand} [hand]
 * @property {{ number: number, commitment: string, entropy?: Entropy[] }} [nextHand]
 * @property {{ name: string, hands: number, wins: number, splits: number }[]} [tally]
 * @property {number} [yourSeat]
 */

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
