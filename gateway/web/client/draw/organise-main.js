import { Page } from "../../shared/page.js";
import { Desk } from "./desk.js";
import { Organiser } from "./organiser.js";
import { DRAW_SERVICE } from "./wire.js";

const page = new Page(window);
const drawId = page.address.get("id") ?? "";
const token = page.tokens.claim("draw", drawId);

if (token) {
  new Organiser(page, new Desk(page.service(DRAW_SERVICE), drawId, token)).start();
} else {
  page.fail(
    "This device does not run that draw. Open the organiser’s link, from Share on a device that does.",
    "/draw",
  );
}
