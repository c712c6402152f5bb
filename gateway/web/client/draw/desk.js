/** The organiser's desk: the draw's token, and the commands sent with it. */

import { askToConfirm } from "../../shared/dialogs.js";
import { RpcError } from "../../shared/net/errors.js";
import { matchesNamed } from "./words.js";

/** @import { DrawService } from "umpire/draw" */
/** @import { MethodWith, Request, Service } from "../../shared/net/service.js" */

export class Desk {
  /** @type {import("./wire.js").Draw | undefined} as the page last heard of it */
  draw;

  /**
   * @param {Service<DrawService>} draws
   * @param {string} drawId
   * @param {string} token
   */
  constructor(draws, drawId, token) {
    this.draws = draws.withToken(token);
    this.drawId = drawId;
    this.token = token;
  }

  /**
   * The page shows a command's effect when its watch brings it, so replies are kept small.
   *
   * @template {MethodWith<DrawService, "requestId">} M
   * @param {M} method
   * @param {Request<DrawService, M>} request
   */
  send(method, request) {
    return this.draws.command(method, { drawId: this.drawId, changesOnly: true, ...request });
  }

  /**
   * Sends a command that played matches may stand in the way of, and asks before clearing those.
   *
   * @template {MethodWith<DrawService, "requestId">} M
   * @param {M} method
   * @param {Request<DrawService, M>} request
   */
  async correct(method, request) {
    try {
      await this.send(method, request);
    } catch (error) {
      if (!(error instanceof RpcError) || error.reason !== "PLAYED_SINCE") throw error;
      const which = matchesNamed(error.message.match(/\d+/g) ?? []);
      const consequence = `This changes who plays in ${which}, and clears what was played there.`;
      if (await askToConfirm("Later matches depend on this", consequence, `Clear ${which}`)) {
        await this.send(method, { ...request, cascade: true });
      }
    }
  }
}
