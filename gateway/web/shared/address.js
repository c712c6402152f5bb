/** A page's parameters. They live in the URL fragment, which no server or log ever sees. */

/** @typedef {Record<string, string | number | undefined>} Parameters */

/**
 * `pathTo("/tennis/score", { id })` is `/tennis/score#id=…`.
 *
 * @param {string} path
 * @param {Parameters} [parameters] those that are undefined are left out
 */
export function pathTo(path, parameters = {}) {
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined);
  const fragment = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return fragment ? `${path}#${fragment}` : path;
}

/** The address of the open page. */
export class Address {
  #window;

  /** @param {Window} window */
  constructor(window) {
    this.#window = window;
  }

  /** @param {string} name */
  get(name) {
    return this.#parameters()[name];
  }

  /** What follows a short address: `abc` in `/v/abc`. */
  get tail() {
    return this.#window.location.pathname.split("/")[2] ?? "";
  }

  /**
   * Changes parameters in place, without loading anything; undefined removes one.
   *
   * @param {Parameters} changes
   */
  update(changes) {
    const { history, location } = this.#window;
    history.replaceState(null, "", pathTo(location.pathname, { ...this.#parameters(), ...changes }));
  }

  /**
   * Opens another page.
   *
   * @param {string} path
   * @param {Parameters} [parameters]
   */
  go(path, parameters) {
    this.#window.location.assign(pathTo(path, parameters));
  }

  /** @returns {Record<string, string | undefined>} */
  #parameters() {
    return Object.fromEntries(new URLSearchParams(this.#window.location.hash.slice(1)));
  }
}
