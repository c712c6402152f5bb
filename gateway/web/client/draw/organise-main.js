/** Starts `/draw/organise#id=…`, the organiser's desk. */

import { Page } from "../../shared/page.js";
import { Desk } from "./desk/desk.js";
import { Organiser } from "./desk/organiser.js";

const page = new Page(window);
const drawId = page.address.get("id") ?? "";
const token = page.tokens.claim("draw", drawId);

if (token) {
  new Organiser(new Desk(page, drawId, token)).start();
} else {
  page.fail(
    "This device does not run that draw. Open the organiser’s link, from Share on a device that does.",
    "/draw",
  );
}
