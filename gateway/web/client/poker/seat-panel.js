/** A player's own cards and choices. */

import { askToConfirm } from "../../shared/dialogs.js";
import { fill, h } from "../../shared/dom.js";
import { faceDown, spread } from "./cards.js";
import { isStillIn } from "./messages.js";

/** @import { PokerService, Seat, Table } from "umpire/poker" */
/** @import { MethodWith, Request } from "../../shared/net/service.js" */

export class SeatPanel {
  #view;
  #session;
  #covered = false;

  /**
   * @param {HTMLElement} view
   * @param {import("./session.js").Session} session
   */
  constructor(view, session) {
    this.#view = view;
    this.#session = session;
  }

  /** @param {Table} table */
  show(table) {
    const me = table.seats?.find(({ seat }) => seat === table.yourSeat);
    this.#view.hidden = !me || Boolean(table.closed);
    if (!me) return fill(this.#view);

    const cards = table.hand?.players.find(({ seat, name }) => seat === me.seat && name === me.name)?.cards;
    const stillIn = isStillIn(table, me.seat);
    const sittingOut = !me.sittingOut;
    const cover = () => {
      this.#covered = !this.#covered;
      this.show(table);
    };
    fill(
      this.#view,
      h("h2", { class: "name" }, `Seat ${me.seat} · ${me.name}`),
      cards &&
        (this.#covered ? faceDown(cards.length) : spread(cards, stillIn || table.hand?.winners ? undefined : [])),
      !cards && h("p", { class: "empty" }, whyNoCards(stillIn, me)),
      h(
        "div",
        { class: "actions" },
        stillIn && h("button", { id: "fold", class: "danger", onclick: () => this.#move("Fold") }, "Fold"),
        cards && h("button", { id: "cover", onclick: cover }, this.#covered ? "Show cards" : "Hide cards"),
        h(
          "button",
          { id: "sit-out", class: "quiet", onclick: () => this.#move("SitOut", { sittingOut }) },
          me.sittingOut ? "Deal me in" : "Sit out",
        ),
        h("button", { id: "leave", class: "quiet", onclick: () => this.#leave() }, "Leave"),
      ),
    );
  }

  async #leave() {
    const consequence = "Your hand is folded, and you will need the invite to come back.";
    if (await askToConfirm("Leave the table?", consequence, "Leave the table")) await this.#move("LeaveTable");
  }

  /**
   * @template {MethodWith<PokerService, "requestId">} M
   * @param {M} method
   * @param {Request<PokerService, M>} [request]
   */
  #move(method, request) {
    return this.#session.move(this.#session.seat, method, request);
  }
}

/**
 * @param {boolean} stillIn
 * @param {Seat} seat
 */
function whyNoCards(stillIn, { sittingOut }) {
  if (stillIn) return "This hand was dealt to your last device. It still plays, and shows at the showdown.";
  return sittingOut ? "You are sitting out." : "Your cards will show here, and nowhere else.";
}
