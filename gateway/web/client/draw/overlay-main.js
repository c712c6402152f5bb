/** Starts `/draw/overlay#id=…&court=…`, which follows one court for a stream. */

import { byId } from "../../shared/dom.js";
import { Page } from "../../shared/page.js";
import { Overlay } from "../tennis/overlay.js";
import { VENUE_SERVICE } from "./wire.js";

/** @import { WatchVenueResponse } from "umpire/coordinator" */

const page = new Page(window, { silent: true });
const overlay = new Overlay(byId("overlay"), page.address);
const number = Number(page.address.get("court"));

/** @param {WatchVenueResponse} venue */
function show({ courts }) {
  overlay.show(courts?.find((court) => court.number === number)?.scoreboard);
}

const drawId = page.address.get("id") ?? "";
page.service(VENUE_SERVICE).watch("WatchVenue", { drawId }, { onMessage: show, onError: () => show({}) });
