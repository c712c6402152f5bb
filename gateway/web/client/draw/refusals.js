/** Rewords a refusal that names a request's field for someone who only sees a form. */

import { RpcError } from "../../shared/net/errors.js";

/**
 * `events[1].match_minutes: is too long` becomes "Doubles, match minutes: is too long".
 *
 * @param {unknown} error
 * @param {{ name?: string }[]} [events] those of the request
 */
export function withoutFieldPath(error, events = []) {
  if (!(error instanceof RpcError) || error.reason !== "BAD_FIELD") return error;
  const [, path, problem] = error.message.match(/^([\w.[\]]+): (.*)$/s) ?? [];
  if (!path) return error;
  const event = events[Number(path.match(/^events\[(\d+)/)?.[1])]?.name;
  const field = path.replace(/^.*\.|\[\d+\]/g, "").replaceAll("_", " ");
  return new Error(`${event ? `${event}, ${field}` : field[0].toUpperCase() + field.slice(1)}: ${problem}`);
}
