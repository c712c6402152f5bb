import { Page } from "../../shared/page.js";
import { Lobby } from "./lobby.js";
import { Sessions } from "./sessions.js";

const page = new Page(window);
new Lobby(page, new Sessions(page)).start();
