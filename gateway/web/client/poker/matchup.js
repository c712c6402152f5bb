/** The cards laid out in the equity calculator, and the place that the next one goes to. */

export const BOARD = 5;
const MOST_HANDS = 10;
const CARD = /^[2-9TJQKA][cdhs]$/;

export class Matchup {
  /** The board's five places, and then two a hand. An empty place is "". */
  places;
  /** @type {number | undefined} */
  chosen;

  /** @param {string} [text] as `toString` wrote it; what is no card, or is repeated, is left out */
  constructor(text = "") {
    const given = text.split(".");
    const hands = Math.min(MOST_HANDS, Math.max(2, Math.ceil((given.length - BOARD) / 2)));
    this.places = Array.from({ length: BOARD + 2 * hands }, (_, place) => {
      const card = given[place] ?? "";
      return CARD.test(card) && given.indexOf(card) === place ? card : "";
    });
    this.#chooseNext();
  }

  toString() {
    return this.places.join(".");
  }

  get board() {
    return this.places.slice(0, BOARD).filter(Boolean);
  }

  get hands() {
    const count = (this.places.length - BOARD) / 2;
    return Array.from({ length: count }, (_, hand) => this.places.slice(BOARD + 2 * hand, BOARD + 2 * hand + 2));
  }

  get complete() {
    return this.places.slice(BOARD).every(Boolean);
  }

  /**
   * Puts a card in the chosen place, or takes it back if it is already out.
   *
   * @param {string} card
   */
  toggle(card) {
    if (this.places.includes(card)) return this.empty(this.places.indexOf(card));
    if (this.chosen === undefined) return;
    this.places[this.chosen] = card;
    this.#chooseNext();
  }

  /** @param {number} place which becomes the chosen one */
  empty(place) {
    this.places[place] = "";
    this.chosen = place;
  }

  addHand() {
    if (this.hands.length === MOST_HANDS) throw new Error(`No more than ${MOST_HANDS} hands can play.`);
    this.places.push("", "");
    this.#chooseNext();
  }

  /** @param {number} hand from 0 */
  removeHand(hand) {
    this.places.splice(BOARD + 2 * hand, 2);
    this.#chooseNext();
  }

  /** The hands are filled before the board. */
  #chooseNext() {
    this.chosen = [this.places.indexOf("", BOARD), this.places.indexOf("")].find((place) => place >= 0);
  }
}
