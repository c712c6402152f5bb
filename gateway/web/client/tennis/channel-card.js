/** Where a streamer sets up a lasting overlay, once. */

import { askToConfirm } from "../../shared/dialogs.js";
import { fill, h } from "../../shared/dom.js";
import { boardLink, overlayLink } from "./links.js";
import { OVERLAY_OPTIONS } from "./overlay.js";

export class ChannelCard {
  #element;
  #channel;
  #share;
  #notices;

  /**
   * @param {HTMLElement} element
   * @param {import("./channel.js").OwnChannel} channel
   * @param {Pick<import("../../shared/page.js").Page, "share" | "notices">} page
   */
  constructor(element, channel, { share, notices }) {
    this.#element = element;
    this.#channel = channel;
    this.#share = share;
    this.#notices = notices;
  }

  draw() {
    const { held } = this.#channel;
    if (!held) {
      fill(
        this.#element,
        h(
          "p",
          {},
          this.#button("Set up an overlay", () => this.#channel.create()),
        ),
      );
      return;
    }
    const link = h("div");
    const options = h("form", { class: "columns", "--column": "8rem" }, optionFields());
    const showLink = () => {
      const chosen = [...new FormData(options)].map(([name, value]) => [name, String(value)]);
      fill(link, this.#share.card(overlayLink({ channel: held.id, ...Object.fromEntries(chosen) })));
    };
    options.addEventListener("change", showLink);
    showLink();

    const ownerLink = {
      id: "owner-link",
      label: "Your phone",
      hint: "Matches started on a device that opened this link appear on the overlay too. Keep it to yourself.",
      path: "/tennis",
      parameters: { channel: held.id, token: held.token },
    };
    const actions = [
      this.#button("More links", () => this.#share.dialog("Your channel", boardLink({ channel: held.id }), ownerLink)),
      this.#button("Clear", () => this.#channel.show("").then(() => this.#notices.say("The overlay is blank."))),
      this.#button("Delete", async () => {
        const sure = await askToConfirm("Delete this overlay?", "Its address stops working for good.", "Delete");
        if (sure) await this.#channel.delete();
      }),
    ];
    fill(this.#element, options, link, h("div", { class: "actions" }, actions));
  }

  /**
   * @param {string} label
   * @param {() => Promise<unknown>} action
   */
  #button(label, action) {
    const onclick = async () => {
      const before = this.#channel.held?.id;
      await this.#notices.attempt(action);
      if (this.#channel.held?.id !== before) this.draw();
    };
    return h("button", { type: "button", onclick }, label);
  }
}

function optionFields() {
  const words = (/** @type {string} */ name) => name[0].toUpperCase() + name.slice(1).replace("-", " ");
  return Object.entries(OVERLAY_OPTIONS).map(([name, values]) => {
    const options = values.map((value) => h("option", { value }, words(value)));
    return h("label", { class: "field" }, words(name), h("select", { name }, options));
  });
}
