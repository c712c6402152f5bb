/** Opens a table, and finds those that this browser deals or sits at. */

import { pathTo } from "../../shared/address.js";
import { fill, h } from "../../shared/dom.js";
import { choiceOf, onSubmit, textOf } from "../../shared/forms.js";
import { DEALER, GAME_NAMES, SEAT } from "./messages.js";

/** @import { PokerService } from "umpire/poker" */
/** @import { Service } from "../../shared/net/service.js" */

export class HostForm {
  #page;
  #poker;

  /**
   * @param {import("../../shared/page.js").Page} page
   * @param {Service<PokerService>} poker
   */
  constructor(page, poker) {
    this.#page = page;
    this.#poker = poker;
  }

  /**
   * @param {HTMLFormElement} form
   * @param {HTMLElement} simpleOptions the fields that only the simple game has
   */
  mount(form, simpleOptions) {
    const isSimple = () => new FormData(form).get("variant") === "VARIANT_SIMPLE";
    const showOptions = () => simpleOptions.toggleAttribute("hidden", !isSimple());
    form.addEventListener("change", showOptions);
    showOptions();

    onSubmit(form, async (fields) => {
      const { table, token } = await this.#poker.create("CreateTable", {
        name: textOf(fields, "name"),
        variant: choiceOf(fields, "variant"),
        seedReveal: fields.has("afterEachHand") ? "SEED_REVEAL_AFTER_EACH_HAND" : "SEED_REVEAL_AT_CLOSE",
        ...(isSimple() && { cardsPerHand: Number(fields.get("cardsPerHand")), scoring: choiceOf(fields, "scoring") }),
      });
      this.#page.tokens.save(DEALER, table.tableId, token, table.name ?? GAME_NAMES[table.variant]);
      this.#page.address.go("/poker/table", { id: table.tableId, token });
    });
  }
}

/**
 * @param {HTMLElement} view
 * @param {import("../../shared/tokens.js").Tokens} tokens
 */
export function listTables(view, tokens) {
  const seated = tokens.list(SEAT).filter(({ id }) => !tokens.get(DEALER, id));
  const rows = [...tokens.list(DEALER), ...seated].map(({ id, label }) =>
    h(
      "li",
      {},
      h("a", { class: "name", href: pathTo("/poker/table", { id }) }, label || id),
      h("span", { class: "badge" }, tokens.get(DEALER, id) ? "Dealer" : "Player"),
    ),
  );
  const none = h("p", { class: "empty" }, "The tables that you host or join are kept here.");
  fill(view, rows.length > 0 ? h("ul", { class: "list" }, rows) : none);
}
