/** The dealer's controls: the next step of the deal, the seats, and the table itself. */

import { askToConfirm } from "../../shared/dialogs.js";
import { fill, h } from "../../shared/dom.js";
import { witnessKey } from "./fairness.js";
import { handInPlay, isStillIn } from "./messages.js";

/** @import { PokerService, Seat, Table } from "umpire/poker" */
/** @import { MethodWith, Request } from "../../shared/net/service.js" */

const PATH = "/poker/table";

export class DealerPanel {
  #page;
  #session;
  #views;

  /**
   * @param {import("../../shared/page.js").Page} page
   * @param {import("./session.js").Session} session
   * @param {{ step: HTMLElement, controls: HTMLElement }} views
   */
  constructor(page, session, views) {
    this.#page = page;
    this.#session = session;
    this.#views = views;
  }

  /** @param {Table} table */
  show(table) {
    const { step, controls } = this.#views;
    const { method, label } = nextStep(table);
    const ready = (table.seats ?? []).filter(({ sittingOut, reissued }) => !sittingOut && !reissued).length >= 2;
    const disabled = method === "DealHand" && !ready;
    step.hidden = Boolean(table.closed);
    // The second click of a double click would deal a street that no one has bet on.
    const advance = (/** @type {MouseEvent} */ event) => event.detail < 2 && this.#move(method);
    fill(step, h("button", { id: "advance", class: "primary large", disabled, onclick: advance }, label));

    const open = !table.closed;
    controls.hidden = false;
    fill(
      controls,
      h("h2", {}, "Dealer"),
      open && h("ul", { class: "list" }, table.seats?.map((seat) => this.#seatRow(table, seat)) ?? []),
      h(
        "div",
        { class: "actions" },
        open && button("renew", "New invite", () => this.#renewInvite()),
        button("hand-over", "Dealer’s link", () => this.#shareDealing()),
        open && button("close", "Close table", () => this.#close()),
        button("delete", "Delete table", () => this.#delete(), "danger"),
      ),
    );
  }

  async shareInvite() {
    const invite = await this.#page.notices.attempt(() => this.#session.invite());
    if (invite) await this.#share("Invite players", { invite }, "Anyone who opens this can take a free seat.");
  }

  /**
   * @param {Table} table
   * @param {Seat} player
   */
  #seatRow(table, player) {
    const { seat, name, sittingOut = false } = player;
    const sitOut = () => this.#move("SitOut", { seat, sittingOut: !sittingOut });
    return h(
      "li",
      {},
      h("span", { class: "name" }, `${seat} · ${name}`),
      h(
        "div",
        { class: "actions", role: "group", "aria-label": name },
        isStillIn(table, seat) && button(`fold-${seat}`, "Fold", () => this.#move("Fold", { seat })),
        button(`sit-out-${seat}`, sittingOut ? "Deal in" : "Sit out", sitOut),
        button(`reissue-${seat}`, "Reissue", () => this.#reissue(player)),
        button(`remove-${seat}`, "Remove", () => this.#remove(player)),
      ),
    );
  }

  /** @param {Seat} player */
  async #reissue({ seat, name }) {
    const consequence =
      "Their device loses the seat, and you get a link for a new one. It shows cards from the next hand.";
    if (!(await askToConfirm(`Reissue the seat of ${name}?`, consequence, "Reissue the seat"))) return;
    const reply = await this.#move("ReissueSeat", { seat });
    if (reply) await this.#share(`Seat ${seat}`, { invite: reply.inviteToken, seat }, `For ${name}. It works once.`);
  }

  /** @param {Seat} player */
  async #remove({ seat, name }) {
    const consequence =
      "Their hand is folded and their seat is freed. The invite still works until you make a new one.";
    if (await askToConfirm(`Remove ${name}?`, consequence, "Free the seat")) await this.#move("RemoveSeat", { seat });
  }

  async #renewInvite() {
    const consequence = "The old link stops working. Those who are seated stay.";
    if (!(await askToConfirm("Make a new invite?", consequence, "Replace the invite"))) return;
    if (await this.#move("RenewInvite")) await this.shareInvite();
  }

  #shareDealing() {
    return this.#share(
      "Deal from another device",
      { token: this.#session.dealerToken },
      "It runs the table. Keep it private.",
    );
  }

  async #close() {
    const consequence = "No more hands are dealt. Every seed is published, which shows the folded cards too.";
    if (await askToConfirm("Close the table?", consequence, "Close for good")) await this.#move("CloseTable");
  }

  async #delete() {
    const consequence = "Its hands and tally are erased for everyone.";
    if (!(await askToConfirm("Delete the table?", consequence, "Delete for good"))) return;
    const tableId = this.#session.id;
    await this.#page.notices.attempt(async () => {
      await this.#session.dealer.call("DeleteTable", { tableId });
      this.#session.forget();
      this.#page.storage.set(witnessKey(tableId), undefined);
      this.#page.address.go("/poker");
    });
  }

  /**
   * @param {string} title
   * @param {import("../../shared/address.js").Parameters} secrets
   * @param {string} hint
   */
  #share(title, secrets, hint) {
    const parameters = { id: this.#session.id, ...secrets };
    return this.#page.share.dialog(title, { label: "Link", path: PATH, parameters, hint, id: "shared-link" });
  }

  /**
   * @template {MethodWith<PokerService, "requestId">} M
   * @param {M} method
   * @param {Request<PokerService, M>} [request]
   */
  #move(method, request) {
    return this.#session.move(this.#session.dealer, method, request);
  }
}

/**
 * @param {Table} table
 * @returns {{ method: "DealHand" | "ShowHands" | "DealStreet", label: string }}
 */
function nextStep(table) {
  const hand = handInPlay(table);
  if (!hand) return { method: "DealHand", label: `Deal hand ${table.nextHand?.number}` };
  if (!hand.nextStreet) return { method: "ShowHands", label: "Showdown" };
  return { method: "DealStreet", label: `Deal the ${hand.nextStreet}` };
}

/**
 * @param {string} id
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {string} [kind]
 */
function button(id, label, onclick, kind = "") {
  return h("button", { id, class: `small ${kind}`, onclick }, label);
}
