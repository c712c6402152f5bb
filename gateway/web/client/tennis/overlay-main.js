/** Starts `/tennis/overlay`. It is on air, so it never says that anything is wrong. */

import { byId } from "../../shared/dom.js";
import { Page } from "../../shared/page.js";
import { follow } from "./follow.js";
import { Overlay } from "./overlay.js";
import { TENNIS } from "./scoreboard.js";

/** Nobody is there to reload it, so it asks again even after a refusal. */
const RETRY_MS = 10_000;

const page = new Page(window, { silent: true });
const overlay = new Overlay(byId("overlay"), page.address);

function start() {
  follow(
    page.service(TENNIS),
    page.address,
    (scoreboard) => overlay.show(scoreboard),
    () => {
      overlay.show(undefined);
      setTimeout(start, RETRY_MS);
    },
  );
}

start();
