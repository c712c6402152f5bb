/** This browser's part at one table: its tokens, its one stream, and its moves. */

import { RpcError } from "../../shared/net/errors.js";
import { randomId } from "../../shared/random.js";
import { DEALER, GAME_NAMES, POKER, SEAT } from "./messages.js";

/** @import { PokerService, Table } from "umpire/poker" */
/** @import { MethodWith, Request, Service } from "../../shared/net/service.js" */

export class Session {
  #page;
  #poker;
  /** @type {string | undefined} */
  #seatToken;
  /** @type {import("../../shared/net/watch.js").Watch | undefined} */
  #watch;
  /** @type {Table | undefined} */
  #table;
  /** @type {(table: Table) => void} */
  #onTable = () => {};

  /**
   * @param {import("../../shared/page.js").Page} page
   * @param {string} id
   * @param {{ shared: boolean }} options a shared screen uses no token, even one that its browser holds
   */
  constructor(page, id, { shared }) {
    this.#page = page;
    this.#poker = page.service(POKER);
    this.id = id;
    this.dealerToken = shared ? undefined : page.tokens.claim(DEALER, id);
    this.#seatToken = shared ? undefined : page.tokens.get(SEAT, id);
  }

  /** Calls as the seat, or as a spectator if there is none. */
  get seat() {
    return this.#poker.withToken(this.#seatToken);
  }

  get dealer() {
    return this.#poker.withToken(this.dealerToken);
  }

  /** @param {(table: Table) => void} onTable */
  start(onTable) {
    this.#onTable = onTable;
    this.#follow();
  }

  /** The invite in the page's link, or else the dealer's. */
  async invite() {
    const linked = this.#page.address.get("invite");
    if (linked) return linked;
    const { inviteToken } = await this.dealer.call("GetTable", { tableId: this.id });
    return inviteToken ?? (await this.dealer.command("RenewInvite", { tableId: this.id })).inviteToken;
  }

  /** @param {string} name */
  async join(name) {
    const inviter = this.#poker.withToken(await this.invite());
    const token = randomId();
    // Kept first, so that a reload before the reply arrives does not lose the seat.
    this.#page.tokens.save(SEAT, this.id, token, this.#table?.name ?? GAME_NAMES[this.#table?.variant ?? ""]);
    try {
      await inviter.call("JoinTable", { tableId: this.id, name, token });
    } catch (error) {
      if (error instanceof RpcError && !error.isTransient) this.#page.tokens.forget(SEAT, this.id);
      throw error;
    }
    this.#page.address.update({ invite: undefined, seat: undefined });
    this.#seatToken = token;
    this.#follow();
  }

  /**
   * Makes a move at the point of play that is on screen, and not if the deal has moved on from it:
   * a second tap deals no second street, and a late fold does not land in the next hand.
   *
   * @template {MethodWith<PokerService, "requestId">} M
   * @param {Service<PokerService>} as
   * @param {M} method
   * @param {Request<PokerService, M>} [request]
   */
  move(as, method, request) {
    return this.#page.notices.attempt(async () => {
      const tableId = this.id;
      const seen = pointOfPlay(this.#table);
      for (let table = this.#table; pointOfPlay(table) === seen; ) {
        try {
          const stamped = { tableId, expectedVersion: table?.version, ...request };
          return await as.command(method, /** @type {Request<PokerService, M>} */ (stamped));
        } catch (error) {
          if (!(error instanceof RpcError && error.code === "aborted")) throw error;
          ({ table } = await as.call("GetTable", { tableId }));
        }
      }
      throw new Error("The table had moved on, so nothing was done.");
    });
  }

  /** @param {unknown} error */
  report(error) {
    this.#page.notices.error(error);
  }

  /** Drops the tokens of a table that is gone. */
  forget() {
    this.#watch?.stop();
    this.#page.tokens.forget(DEALER, this.id);
    this.#page.tokens.forget(SEAT, this.id);
  }

  #follow() {
    this.#watch?.stop();
    this.#watch = this.seat.watch(
      "WatchTable",
      { tableId: this.id },
      {
        resume: false,
        onMessage: ({ table }) => {
          if (this.#seatToken && !table.yourSeat) return this.#becomeSpectator();
          this.#table = table;
          this.#onTable(table);
        },
        onError: (error) => {
          if (this.#seatToken && error.code === "permission_denied") return this.#becomeSpectator();
          if (error.code === "not_found") this.forget();
          this.#page.fail(error, "/poker");
        },
      },
    );
  }

  #becomeSpectator() {
    // Another tab may have taken a new seat since.
    if (this.#page.tokens.get(SEAT, this.id) === this.#seatToken) this.#page.tokens.forget(SEAT, this.id);
    this.#seatToken = undefined;
    this.#page.notices.say("This device no longer holds a seat.");
    this.#follow();
  }
}

/** @param {Table | undefined} table */
function pointOfPlay(table) {
  return [table?.hand?.number, table?.hand?.streets, table?.hand?.state].join();
}
