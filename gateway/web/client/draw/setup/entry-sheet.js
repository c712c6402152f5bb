/** A file of entrants, the organiser's choices about it, and what the server makes of the two. */

/** @import { DrawService, ParseEntrantsRequest, ParseEntrantsResponse } from "umpire/draw" */
/** @import { Service } from "../../../shared/net/service.js" */

/** @typedef {Omit<ParseEntrantsRequest, "file" | "preview">} Choices */

/** As base64, more would not fit in a request. */
const MOST_BYTES = 2.5 * 2 ** 20;

/** Dispatches `change` once `reading` or `error` is up to date. */
export class EntrySheet extends EventTarget {
  #draws;
  #source = new Blob();
  /** @type {Promise<void> | undefined} the reading of the present source and choices */
  #pending;
  #asking = new AbortController();
  /** @type {Choices} */
  choices = {};
  /** @type {ParseEntrantsResponse | undefined} the last of this source that worked, so that a bad choice can be undone */
  reading;
  /** @type {unknown} why the present choices give no reading */
  error;

  /** @param {Service<DrawService>} draws */
  constructor(draws) {
    super();
    this.#draws = draws;
  }

  get isFile() {
    return this.#source instanceof File;
  }

  /**
   * The choices are dropped, since they name rows and columns of the old source.
   *
   * @param {Blob} source
   */
  setSource(source) {
    this.#source = source;
    this.choices = {};
    this.reading = undefined;
    this.#pending = undefined;
    this.#asking.abort();
  }

  /** @param {Choices} choices */
  choose(choices) {
    this.choices = choices;
    this.#pending = this.#read();
  }

  /** Resolves once the newest source and choices have been read. One that failed is tried again. */
  async settled() {
    if (this.error) this.#pending = undefined;
    for (let awaited; !awaited || awaited !== this.#pending; ) {
      this.#pending ??= this.#read();
      awaited = this.#pending;
      await awaited;
    }
  }

  async #read() {
    this.#asking.abort();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    this.error = undefined;
    try {
      if (this.#source.size > MOST_BYTES) throw new Error("that is over 2.5 MiB: save just the entrants");
      const bytes = new Uint8Array(await this.#source.arrayBuffer());
      const file = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
      const reading = await this.#draws.call("ParseEntrants", { ...this.choices, file, preview: true }, signal);
      if (signal.aborted) return;
      this.reading = reading;
    } catch (error) {
      if (signal.aborted) return;
      this.error = error;
    }
    this.dispatchEvent(new Event("change"));
  }
}
