/** Checks a hand against its seed, as docs/poker.md lays down. It shares no code with the server. */

import { hasBoard } from "./messages.js";
import { bigEndian, hmacSha256, sha256 } from "./sha256.js";

/** @import { Entropy, Hand } from "umpire/poker" */

/**
 * What this browser saw of a hand at the time, so that a record cannot be made up afterwards.
 *
 * @typedef {object} Witnessed
 * @property {string} [commitment]
 * @property {Entropy} [entropy] its own, once the server had accepted it
 * @property {string[]} [board]
 * @property {{ seat: number, cards: string[] }} [held]
 */

/**
 * @param {Hand} hand one whose seed has been published
 * @param {Witnessed} witnessed
 * @returns {string | undefined} what is wrong with it, if anything
 */
export function findFault(hand, { commitment = hand.commitment, entropy: own, board = [], held }) {
  const seed = Uint8Array.from(hand.seed?.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
  const hash = Array.from(sha256(seed), (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (seed.length !== 32 || hash !== commitment || hash !== hand.commitment) {
    return "The seed is not the one that was promised.";
  }

  const entropy = [...(hand.entropy ?? [])].sort((a, b) => a.seat - b.seat);
  const seats = new Set(entropy.map(({ seat }) => seat));
  if (seats.size < entropy.length) return "A seat added entropy twice.";
  if (own && !entropy.some(({ seat, value }) => seat === own.seat && value === own.value)) {
    return "Your entropy was left out.";
  }

  const deck = shuffle(seed, entropy);
  if (deck.join() !== hand.deck?.join()) return "The deck does not follow from the seed.";

  const dealt = deal(hand, deck);
  if (dealt.board.join() !== (hand.board ?? []).join() || board.some((card, index) => card !== dealt.board[index])) {
    return "The board did not come from the deck.";
  }
  const wrong = [...hand.players, ...(held ? [held] : [])].find(({ seat, cards = [] }) =>
    cards.some((card) => !dealt.hands.get(seat)?.includes(card)),
  );
  return wrong && `The cards of seat ${wrong.seat} did not come from the deck.`;
}

/**
 * @param {Uint8Array} seed
 * @param {Entropy[]} entropy in seat order
 */
export function shuffle(seed, entropy) {
  const bytes = randomBytes(seed, entropy);
  const deck = [..."23456789TJQKA"].flatMap((rank) => [..."cdhs"].map((suit) => rank + suit));
  for (let count = 52; count > 1; count--) {
    let byte = bytes.next().value;
    while (byte >= 256 - (256 % count)) byte = bytes.next().value;
    [deck[count - 1], deck[byte % count]] = [deck[byte % count], deck[count - 1]];
  }
  return deck;
}

/**
 * @param {Uint8Array} seed
 * @param {Entropy[]} entropy
 * @returns {Generator<number, never>}
 */
function* randomBytes(seed, entropy) {
  const message = entropy.flatMap(({ seat, value }) => {
    const text = new TextEncoder().encode(value);
    return [...bigEndian(seat), ...bigEndian(text.length), ...text];
  });
  for (let block = 0; ; block++) yield* hmacSha256(seed, [...message, ...bigEndian(block)]);
}

/**
 * @param {Hand} hand
 * @param {string[]} deck
 */
function deal({ variant, players, button, streets }, deck) {
  const stock = [...deck];
  const order = [...players.filter(({ seat }) => seat > button), ...players.filter(({ seat }) => seat <= button)];
  const hands = new Map(order.map(({ seat }) => [seat, /** @type {string[]} */ ([])]));
  const rounds = Math.min(52, Math.max(...players.map(({ cardCount }) => cardCount)));
  for (let round = 0; round < rounds; round++) {
    if (variant === "VARIANT_FIVE_CARD_STUD" && round >= 2) stock.shift();
    for (const { seat, cardCount } of order) {
      if (cardCount > round) hands.get(seat)?.push(...stock.splice(0, 1));
    }
  }
  const boardStreets = hasBoard(variant) ? [3, 1, 1].slice(0, streets - 1) : [];
  return { hands, board: boardStreets.flatMap((count) => stock.splice(0, 1 + count).slice(1)) };
}
