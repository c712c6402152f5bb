/** The organiser's view of the courts: who is on each, who is next, and each court's links. */

import { askForText, askToConfirm, showForm } from "../../shared/dialogs.js";
import { fill, h } from "../../shared/dom.js";
import { courtLink, overlayLink } from "./links.js";
import { sideOf } from "./words.js";

/** @import { Court, Match } from "umpire/draw" */
/** @import { Draw } from "./wire.js" */

const NEXT_SHOWN = 2;

export class CourtsPanel {
  #element;
  #page;
  #desk;
  #onPickMatch;

  /**
   * @param {HTMLElement} element
   * @param {import("../../shared/page.js").Page} page
   * @param {import("./desk.js").Desk} desk
   * @param {(number: number) => void} onPickMatch
   */
  constructor(element, page, desk, onPickMatch) {
    this.#element = element;
    this.#page = page;
    this.#desk = desk;
    this.#onPickMatch = onPickMatch;
  }

  /** @param {Draw} draw */
  show(draw) {
    const next = draw.nextMatches.slice(0, NEXT_SHOWN).map((number) => this.#matchButton(draw.matches[number - 1]));
    const add = () => this.#page.notices.attempt(() => this.#add(draw));
    fill(
      this.#element,
      draw.courts.map((court) => this.#card(draw, court)),
      h(
        "div",
        { class: "court queue" },
        h("h3", {}, draw.courts.length > 0 ? "Next on" : "No courts: any ready match may be played"),
        h("div", { class: "stack tight" }, next.length > 0 ? next : h("p", { class: "muted" }, "Nobody is waiting.")),
        h("button", { id: "add-court", class: "small", onclick: add }, "Add a court"),
      ),
    );
  }

  /**
   * @param {Draw} draw
   * @param {Court} court
   */
  #card(draw, court) {
    const { notices } = this.#page;
    const toggle = (/** @type {Event} */ event) => {
      // The switch moves when the server says that it has.
      event.preventDefault();
      notices.attempt(() => this.#desk.send("SetCourtOpen", { court: court.name, open: !court.open }));
    };
    const id = `court-${court.number}`;
    const match = court.match ? draw.matches[court.match - 1] : undefined;
    const open = h("input", { id: `${id}-open`, type: "checkbox", checked: court.open, onclick: toggle });
    const links = () => notices.attempt(() => this.#showLinks(draw, court));
    return h(
      "div",
      { id, class: "court card board", role: "group", "aria-label": court.name },
      h("h3", { class: "name" }, court.name),
      match ? this.#matchButton(match) : h("p", { class: "muted" }, court.open ? "Free" : "Closed"),
      h(
        "div",
        { class: "row spread" },
        h("label", { class: "switch" }, open, "Open"),
        h("button", { id: `${id}-links`, class: "small", onclick: links }, "Link and QR code"),
      ),
    );
  }

  /** @param {Match} match */
  #matchButton(match) {
    const onclick = () => this.#onPickMatch(match.number);
    const [first, second] = match.slots.map(sideOf);
    const number = h("span", { class: match.court ? "plate lit" : "plate" }, match.number);
    return h(
      "button",
      { id: `pairing-${match.number}`, class: "pairing", onclick },
      number,
      h("span", { class: "name" }, first, h("br"), h("span", { class: "visually-hidden" }, " v "), second),
    );
  }

  /**
   * @param {Draw} draw
   * @param {Court} court
   */
  async #showLinks(draw, court) {
    const links = [courtLink(draw.drawId, court), ...(draw.tennisFormat ? [overlayLink(draw.drawId, court)] : [])];
    const cards = links.map((link) => this.#page.share.card(link));
    const print = h(
      "button",
      { type: "button", class: "screen-only", onclick: () => window.print() },
      "Print for the net post",
    );
    const revoke = { label: "Revoke the link", value: "revoke", class: "danger" };
    if (!(await showForm(court.name, [...cards, print], [revoke]))) return;

    const consequence =
      "Its link and QR code stop working, even in the middle of a match. The score stays, and the court gets new ones.";
    if (!(await askToConfirm(`Revoke the link of ${court.name}?`, consequence, "Revoke"))) return;
    const reply = await this.#desk.send("RevokeCourtToken", { court: court.name });
    await this.#showLinks(draw, reply.draw.courts?.find(({ number }) => number === court.number) ?? court);
  }

  /** @param {Draw} draw */
  async #add(draw) {
    const court = await askForText("Add a court", "Its name", { value: `Court ${draw.courts.length + 1}` });
    if (court) await this.#desk.send("AddCourt", { court });
  }
}
