/** Starts `/tennis/live`: every live match on one stream, and the latest results. */

import { byId } from "../../shared/dom.js";
import { Page } from "../../shared/page.js";
import { MatchList } from "./match-list.js";
import { TENNIS } from "./scoreboard.js";

/** @type {import("umpire/tennis").ListMatchesRequest} */
const RESULTS = { filter: "MATCH_FILTER_FINISHED", pageSize: 12 };

const page = new Page(window);
const tennis = page.service(TENNIS);
const live = new MatchList(byId("live"), "Nobody is on court.");
const results = new MatchList(byId("results"), "No match has finished yet.");

/** @param {import("umpire/tennis").WatchLiveMatchesResponse} snapshot */
function onMessage({ matches = [], more }) {
  byId("more").hidden = !more;
  // A result comes or goes only when the live matches do.
  if (live.show(matches)) {
    page.notices.attempt(showResults);
  }
}

async function showResults() {
  const { matches = [], damagedMatchIds } = await tennis.call("ListMatches", RESULTS);
  results.show(matches);
  byId("damaged").hidden = !damagedMatchIds;
}

tennis.watch("WatchLiveMatches", {}, { onMessage, onError: (error) => page.fail(error, "/tennis") });
page.keepAwake();
