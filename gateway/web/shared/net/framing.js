/** Cuts a response body into messages. */

/** @typedef {{ data: string, id: string | undefined }} ServerEvent one with no data only sets the id */

const ENVELOPE_HEAD = 5;
const END_OF_STREAM = 0b10;

/**
 * A Connect stream's request: one JSON message behind a flag byte and its length.
 *
 * @param {object} message
 */
export function envelop(message) {
  const json = new TextEncoder().encode(JSON.stringify(message));
  const envelope = new Uint8Array(ENVELOPE_HEAD + json.length);
  new DataView(envelope.buffer).setUint32(1, json.length);
  envelope.set(json, ENVELOPE_HEAD);
  return envelope;
}

/**
 * The messages of a Connect stream. The one marked `last` holds the outcome.
 *
 * @param {Response} response
 * @returns {AsyncGenerator<{ last: boolean, message: any }>}
 */
export async function* envelopes(response) {
  const decoder = new TextDecoder();
  let unread = new Uint8Array();
  for await (const chunk of chunks(response)) {
    const joined = new Uint8Array(unread.length + chunk.length);
    joined.set(unread);
    joined.set(chunk, unread.length);
    unread = joined;
    while (unread.length >= ENVELOPE_HEAD) {
      const head = new DataView(unread.buffer, unread.byteOffset);
      const end = ENVELOPE_HEAD + head.getUint32(1);
      if (unread.length < end) break;
      const message = JSON.parse(decoder.decode(unread.subarray(ENVELOPE_HEAD, end)));
      unread = unread.subarray(end);
      yield { last: (head.getUint8(0) & END_OF_STREAM) !== 0, message };
    }
  }
}

/**
 * The server-sent events of a response, as the gateway writes them: lines end in LF.
 *
 * @param {Response} response
 * @param {() => void} onBytes called whenever anything arrives, a heartbeat included
 * @returns {AsyncGenerator<ServerEvent>}
 */
export async function* serverEvents(response, onBytes) {
  const decoder = new TextDecoder();
  let unread = "";
  for await (const chunk of chunks(response)) {
    onBytes();
    const blocks = (unread + decoder.decode(chunk, { stream: true })).split("\n\n");
    unread = blocks.pop() ?? "";
    for (const block of blocks) {
      const lines = block.split("\n");
      /** @param {string} name */
      const field = (name) =>
        lines.filter((line) => line.startsWith(`${name}:`)).map((line) => line.slice(name.length + 1).trimStart());
      const data = field("data");
      const [id] = field("id");
      if (data.length > 0 || id !== undefined) yield { data: data.join("\n"), id };
    }
  }
}

/**
 * Safari cannot iterate over a body itself.
 *
 * @param {Response} response
 */
async function* chunks(response) {
  const reader = response.body?.getReader();
  if (!reader) return;
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) yield read.value;
  } finally {
    // Cancelling a body that has failed fails again, with the error already on its way up.
    reader.cancel().catch(() => undefined);
  }
}
