/** Starts `/v/ID`, the venue's television. */

import { byId, fill, h } from "../../shared/dom.js";
import { Page } from "../../shared/page.js";
import { VenueBoard } from "./venue-board.js";
import { VENUE_SERVICE } from "./wire.js";

const page = new Page(window);
const drawId = page.address.tail;
const board = new VenueBoard({
  title: byId("title"),
  state: byId("state"),
  announcements: byId("announcements"),
  champions: byId("champions"),
  courts: byId("courts"),
  next: byId("next"),
});

page.keepAwake();
page
  .service(VENUE_SERVICE)
  .watch("WatchVenue", { drawId }, { onMessage: (venue) => board.show(venue), onError: (error) => page.fail(error) });

const follow = byId("follow");
page.share.url(`/d/${drawId}`).then(async (url) => {
  const code = h("div", { class: "qr" }, await page.share.qr(url, "QR code: the public page"));
  fill(follow, code, h("figcaption", {}, "Follow the draw on your phone"));
});
