/** A table's page. The tokens that the browser holds decide which panels it has. */

import { byId, fill, h } from "../../shared/dom.js";
import { onSubmit } from "../../shared/forms.js";
import { DealerPanel } from "./dealer-panel.js";
import { Fairness } from "./fairness.js";
import { FairnessPanel } from "./fairness-panel.js";
import { showFelt, showTally, spoken } from "./felt.js";
import { GAME_NAMES } from "./messages.js";
import { SeatPanel } from "./seat-panel.js";

/** @import { Table } from "umpire/poker" */

export class TablePage {
  #page;
  #session;
  #seat;
  #dealer;
  #fairness;
  #fairnessPanel = new FairnessPanel(byId("fairness"));
  #lastSpoken = "";

  /**
   * @param {import("../../shared/page.js").Page} page
   * @param {import("./session.js").Session} session
   */
  constructor(page, session) {
    this.#page = page;
    this.#session = session;
    this.#seat = new SeatPanel(byId("mine"), session);
    const views = { step: byId("next-step"), controls: byId("dealer") };
    this.#dealer = session.dealerToken ? new DealerPanel(page, session, views) : undefined;
    this.#fairness = new Fairness(session, page.storage, (verdicts) => this.#fairnessPanel.showVerdicts(verdicts));
  }

  start() {
    const reissued = this.#page.address.get("seat");
    if (reissued) fill(byId("join-title"), `Take up seat ${reissued} again`);
    byId("join-name").hidden = Boolean(reissued);
    onSubmit(byId("join", HTMLFormElement), (fields) => this.#session.join(String(fields.get("name"))));
    this.#session.start((table) => this.#show(table));
  }

  /** @param {Table} table */
  #show(table) {
    fill(byId("game"), GAME_NAMES[table.variant]);
    fill(byId("title"), table.name ?? "Poker table");
    const dealing = !table.closed && this.#dealer;
    const mayJoin = !table.closed && !table.yourSeat;
    // The dealer is offered a seat only until the first hand, since a dealer who does not play has no use for the form.
    byId("join").hidden = !mayJoin || !(this.#page.address.get("invite") || (dealing && !table.hand));
    fill(
      byId("links"),
      dealing && h("button", { id: "invite", onclick: () => dealing.shareInvite() }, "Invite players"),
      h("button", { id: "share-screen", onclick: () => this.#shareScreen() }, "Shared screen"),
    );

    showFelt(byId("felt"), table);
    showTally(byId("tally"), table);
    this.#seat.show(table);
    this.#dealer?.show(table);
    this.#fairnessPanel.showPromise(table);
    this.#fairness.follow(table);

    const words = spoken(table);
    if (words !== this.#lastSpoken) this.#page.notices.announce(words);
    this.#lastSpoken = words;
  }

  #shareScreen() {
    return this.#page.share.dialog("Shared screen", {
      id: "shared-link",
      label: "Link",
      path: "/poker/table",
      parameters: { id: this.#session.id, view: "screen" },
      hint: "For a television or a spectator. It shows no one’s cards before the showdown.",
    });
  }
}
