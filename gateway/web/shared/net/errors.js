/** The errors of the Connect protocol, and which of them are worth a retry. */

/** @typedef {{ code?: string, message?: string, details?: { type: string, debug?: { reason?: string } }[] }} WireError */

export class RpcError extends Error {
  /** @param {WireError} wire */
  constructor({ code = "unknown", message = code, details = [] }) {
    super(message);
    /** The gRPC code as Connect spells it, such as `not_found` or `aborted`. */
    this.code = code;
    /** The reason in its `google.rpc.ErrorInfo`, if it has one. */
    this.reason = details.find((detail) => detail.type === "google.rpc.ErrorInfo")?.debug?.reason ?? "";
  }

  /** @param {Response} response one with an error status, from Umpire or a proxy before it */
  static async from(response) {
    const body = await response.json().catch(() => undefined);
    if (typeof body?.code === "string") return new RpcError(body);
    return response.status >= 500 ? RpcError.offline() : new RpcError({ message: `HTTP status ${response.status}` });
  }

  static offline() {
    return new RpcError({ code: "unavailable", message: "The server cannot be reached." });
  }

  get wantsApiKey() {
    return this.reason.startsWith("API_KEY");
  }

  /** Whether the same request may well succeed in a moment. */
  get isTransient() {
    return this.code === "unavailable" || this.code === "deadline_exceeded";
  }
}

/**
 * Turns what `fetch` or a body's reader throws into an `RpcError`.
 *
 * @param {unknown} error
 */
export function asRpcError(error) {
  return error instanceof RpcError ? error : RpcError.offline();
}
