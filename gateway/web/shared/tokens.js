/** The tokens that this browser holds, by kind of game ("tennis", "draw") and id. */

/** @typedef {{ id: string, token: string, label: string }} SavedToken */

export class Tokens {
  #storage;
  #address;

  /**
   * @param {import("./storage.js").JsonStorage} storage
   * @param {import("./address.js").Address} address
   */
  constructor(storage, address) {
    this.#storage = storage;
    this.#address = address;
  }

  /**
   * The token for a game: the one in the link that opened this page, or else the one kept.
   * A link's token is kept and then taken out of the address bar, which people copy and show.
   * It stays there if the browser cannot keep it, so that a reload still works, and if another is
   * kept already: an old or cut-off link must not cost the good one. `save` it once it has worked.
   *
   * @param {string} kind
   * @param {string} id
   */
  claim(kind, id) {
    const [linked, kept] = [this.#address.get("token"), this.get(kind, id)];
    if (!linked) return kept;
    if (linked === (kept ?? linked) && this.save(kind, id, linked)) this.#address.update({ token: undefined });
    return linked;
  }

  /**
   * @param {string} kind
   * @param {string} id
   */
  get(kind, id) {
    return this.list(kind).find((held) => held.id === id)?.token;
  }

  /**
   * @param {string} kind
   * @param {string} id
   * @param {string} token
   * @param {string} [label] how a list of "your games" names it; by default as before
   * @returns {boolean} whether it will outlive this page
   */
  save(kind, id, token, label) {
    const all = this.list(kind);
    const held = { id, token, label: label ?? all.find((other) => other.id === id)?.label ?? "" };
    return this.#storage.set(`tokens:${kind}`, [held, ...all.filter((other) => other.id !== id)]);
  }

  /**
   * @param {string} kind
   * @param {string} id
   */
  forget(kind, id) {
    const others = this.list(kind).filter((held) => held.id !== id);
    this.#storage.set(`tokens:${kind}`, others);
  }

  /**
   * @param {string} kind
   * @returns {SavedToken[]} newest first
   */
  list(kind) {
    return this.#storage.get(`tokens:${kind}`) ?? [];
  }
}
