/** Links for other devices: with an address that they can reach, to copy or to scan. */

import { pathTo } from "./address.js";
import { showForm } from "./dialogs.js";
import { h } from "./dom.js";

/**
 * @typedef {object} Link
 * @property {string} label
 * @property {string} path
 * @property {import("./address.js").Parameters} [parameters]
 * @property {string} [hint] who it is for, and what it lets them do
 * @property {string} [id] for the input that holds the link
 */

export class Share {
  #window;
  /** @type {Promise<string> | undefined} */
  #origin;

  /** @param {Window} window */
  constructor(window) {
    this.#window = window;
  }

  /**
   * A whole URL, at the server's `--public-url` or `--lan` address if it has one.
   *
   * @param {string} path
   * @param {import("./address.js").Parameters} [parameters]
   */
  async url(path, parameters) {
    this.#origin ??= this.#window
      .fetch("/site.json")
      .then((response) => response.json())
      .then((site) => site.publicUrl ?? this.#window.location.origin)
      .catch(() => {
        this.#origin = undefined;
        return this.#window.location.origin;
      });
    return (await this.#origin) + pathTo(path, parameters);
  }

  /**
   * A link with its QR code and a button that copies it. It fills itself in.
   *
   * @param {Link} link
   */
  card({ label, path, parameters, hint, id }) {
    const input = h("input", { id, readonly: true, "aria-label": label });
    input.addEventListener("focus", () => input.select());
    const copy = h("button", { type: "button", class: "small", "aria-live": "polite" }, "Copy");
    copy.addEventListener("click", () => this.#copy(input, copy));
    const open = h("a", { class: "button small", href: pathTo(path, parameters), target: "_blank" }, "Open");
    const code = h("div", { class: "qr" });
    const text = h(
      "div",
      { class: "share-text" },
      h("h3", {}, label),
      hint && h("p", { class: "hint" }, hint),
      h("div", { class: "share-link" }, input, copy, open),
    );
    this.url(path, parameters).then(async (url) => {
      input.value = url;
      if (/^https?:\/\/(localhost|127\.|\[::1\])/.test(url)) {
        text.append(
          h("p", { class: "hint" }, "This link works on this computer only. For phones, run umpire serve --lan."),
        );
      }
      code.append(await this.qr(url, `QR code: ${label}`));
    });
    return h("div", { class: "share" }, code, text);
  }

  /**
   * Shows links in a dialog.
   *
   * @param {string} title
   * @param {...Link} links
   */
  async dialog(title, ...links) {
    await showForm(
      title,
      links.map((link) => this.card(link)),
    );
  }

  /**
   * A QR code. The text goes to the server in a POST body, as it may hold a token.
   *
   * @param {string} text
   * @param {string} alt
   * @returns {Promise<HTMLImageElement | string>} nothing to show, if the server is out of reach
   */
  async qr(text, alt) {
    try {
      const response = await this.#window.fetch("/qr", { method: "POST", body: text });
      if (!response.ok) return "";
      return h("img", { src: `data:image/svg+xml,${encodeURIComponent(await response.text())}`, alt });
    } catch {
      return "";
    }
  }

  /**
   * @param {HTMLInputElement} input
   * @param {HTMLButtonElement} button
   */
  #copy(input, button) {
    input.select();
    // Unlike `navigator.clipboard`, this works on plain http.
    button.textContent = this.#window.document.execCommand("copy") ? "Copied" : "Selected";
    button.focus();
    setTimeout(() => button.replaceChildren("Copy"), 2000);
  }
}
