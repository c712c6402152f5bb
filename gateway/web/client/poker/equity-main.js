/** Starts `/poker/equity`. */

import { byId } from "../../shared/dom.js";
import { Page } from "../../shared/page.js";
import { Calculator } from "./calculator.js";
import { Matchup } from "./matchup.js";
import { POKER } from "./messages.js";

const page = new Page(window);
const views = { matchup: byId("matchup"), deck: byId("deck"), summary: byId("summary") };
const calculator = new Calculator(page, page.service(POKER), views);

byId("add-hand").addEventListener("click", () => calculator.addHand());
byId("clear").addEventListener("click", () => calculator.start(new Matchup()));
calculator.start(new Matchup(page.address.get("cards")));
