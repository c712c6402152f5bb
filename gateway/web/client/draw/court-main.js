/** Starts `/draw/court#id=…&court=…`, the page behind a court's QR code. */

import { Page } from "../../shared/page.js";
import { TENNIS } from "../tennis/scoreboard.js";
import { CourtFeed } from "./court-feed.js";
import { CourtView } from "./court-view.js";
import { DRAW_SERVICE, VENUE_SERVICE } from "./wire.js";

const REVOKED = "This court’s link is no longer good. Ask the organiser for the new one.";

const page = new Page(window);
const drawId = page.address.get("id") ?? "";
const number = Number(page.address.get("court"));
const token = page.tokens.claim("court", `${drawId}/${number}`);

if (token) {
  const services = {
    draws: page.service(DRAW_SERVICE).withToken(token),
    venue: page.service(VENUE_SERVICE),
    tennis: page.service(TENNIS),
  };
  const feed = new CourtFeed(services, drawId, number);
  const view = new CourtView(page.notices, feed);
  feed.follow(
    (state) => view.show(state),
    (error) => page.fail(error.code === "permission_denied" ? REVOKED : error),
  );
  page.keepAwake();
} else {
  page.fail("Open this page by the court’s link or QR code, which the organiser has.");
}
