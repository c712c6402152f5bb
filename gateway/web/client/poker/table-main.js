/** Starts `/poker/table#id=…`, with an `invite`, a dealer's `token` or `view=screen`. */

import { Page } from "../../shared/page.js";
import { Session } from "./session.js";
import { TablePage } from "./table-page.js";

const page = new Page(window);
const id = page.address.get("id");
const shared = page.address.get("view") === "screen";
document.documentElement.classList.toggle("tv", shared);
document.body.classList.toggle("board", shared);

if (id) {
  new TablePage(page, new Session(page, id, { shared })).start();
  page.keepAwake();
} else {
  page.fail("This link names no table.", "/poker");
}
