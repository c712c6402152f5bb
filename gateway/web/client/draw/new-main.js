/** Starts `/draw`: the form for a new draw, and the draws that this browser runs. */

import { pathTo } from "../../shared/address.js";
import { byId, fill, h } from "../../shared/dom.js";
import { Page } from "../../shared/page.js";
import { NewDrawForm } from "./setup/new-draw-form.js";

const page = new Page(window);
new NewDrawForm(page, byId("new-draw", HTMLFormElement)).listen();

const kept = page.tokens
  .list("draw")
  .map(({ id, label }) =>
    h(
      "li",
      {},
      h("a", { class: "name", href: pathTo("/draw/organise", { id }) }, label || id),
      h("a", { href: `/d/${id}` }, "Public page"),
    ),
  );
fill(byId("kept-draws"), kept);
byId("kept").hidden = kept.length === 0;
