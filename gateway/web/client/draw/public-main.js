import { byId } from "../../shared/dom.js";
import { Page } from "../../shared/page.js";
import { DrawView } from "./draw-view.js";
import { publicLinks } from "./links.js";
import { DRAW_SERVICE } from "./wire.js";

const page = new Page(window);
const drawId = page.address.tail;

new DrawView(page).follow(page.service(DRAW_SERVICE), drawId);
byId("share").addEventListener("click", () => page.share.dialog("Share this draw", ...publicLinks(drawId)));
byId("print").addEventListener("click", () => window.print());
