/** Starts `/tennis`: a new match, the matches that this browser scores, and its overlay. */

import { pathTo } from "../../shared/address.js";
import { byId, fill, h } from "../../shared/dom.js";
import { onSubmit } from "../../shared/forms.js";
import { Page } from "../../shared/page.js";
import { OwnChannel } from "./channel.js";
import { ChannelCard } from "./channel-card.js";
import { TENNIS } from "./scoreboard.js";
import { StartForm } from "./start-form.js";

const RECENT_MATCHES = 10;

const page = new Page(window);
const tennis = page.service(TENNIS);

const channel = new OwnChannel(tennis, page.tokens);
const linkedChannel = page.address.get("channel");
if (linkedChannel) channel.claim(linkedChannel);
new ChannelCard(byId("channel"), channel, page).draw();

const formElement = byId("new-match", HTMLFormElement);
const form = new StartForm(formElement);
page.notices.attempt(async () => form.offer((await tennis.call("ListFormats", {})).formats));
onSubmit(formElement, async () => {
  const { request, label } = form.read();
  const { scoreboard, token } = await tennis.create("CreateMatch", request);
  const id = scoreboard.matchId;
  const kept = page.tokens.save("tennis", id, token, label);
  // The match exists by now, so an overlay that is gone must not keep it from being scored.
  const offOverlay = await channel.show(id).then(
    () => undefined,
    () => "missed",
  );
  page.address.go("/tennis/score", { id, token: kept ? undefined : token, overlay: offOverlay });
});

const recent = page.tokens.list("tennis").slice(0, RECENT_MATCHES);
byId("recent").hidden = recent.length === 0;
fill(
  byId("recent-matches"),
  recent.map(({ id, label }) =>
    h("li", {}, h("a", { class: "name", href: pathTo("/tennis/score", { id }) }, label || id)),
  ),
);
