import { byId } from "../../shared/dom.js";
import { Page } from "../../shared/page.js";
import { Dashboard } from "./dashboard.js";
import { Game } from "./game.js";
import { Sessions } from "./sessions.js";
import { Viewport } from "./viewport.js";

const page = new Page(window);
const viewport = new Viewport(window, byId("field"), byId("extent"), byId("tiles", HTMLCanvasElement), byId("cursor"));
new Game(page, new Sessions(page), viewport, new Dashboard()).start();
