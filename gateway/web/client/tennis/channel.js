/** The channel that this browser owns: a lasting address that shows its latest match. */

import { RpcError } from "../../shared/net/errors.js";

/** @import { TennisService } from "umpire/tennis" */
/** @import { Service } from "../../shared/net/service.js" */

const KIND = "tennis-channel";

export class OwnChannel {
  #tennis;
  #tokens;

  /**
   * @param {Service<TennisService>} tennis
   * @param {import("../../shared/tokens.js").Tokens} tokens
   */
  constructor(tennis, tokens) {
    this.#tennis = tennis;
    this.#tokens = tokens;
  }

  /** @returns {import("../../shared/tokens.js").SavedToken | undefined} */
  get held() {
    return this.#tokens.list(KIND)[0];
  }

  /** @param {string} id of the channel whose token is in the page's address */
  claim(id) {
    this.#tokens.claim(KIND, id);
  }

  async create() {
    const { channel, token } = await this.#tennis.create("CreateChannel", {});
    this.#tokens.save(KIND, channel.channelId, token);
  }

  /** @param {string} matchId empty to show nothing */
  show(matchId) {
    return this.#asOwner((tennis, channelId) => tennis.command("SetChannelMatch", { channelId, matchId }));
  }

  delete() {
    return this.#asOwner(async (tennis, channelId) => {
      await tennis.call("DeleteChannel", { channelId }).catch((error) => {
        if (!(error instanceof RpcError && ["not_found", "permission_denied"].includes(error.code))) throw error;
      });
      this.#tokens.forget(KIND, channelId);
    });
  }

  /** @param {(tennis: Service<TennisService>, channelId: string) => Promise<unknown>} action */
  async #asOwner(action) {
    const { held } = this;
    if (held) await action(this.#tennis.withToken(held.token), held.id);
  }
}
