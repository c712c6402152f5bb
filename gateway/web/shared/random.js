/** Random secrets. `crypto.randomUUID` is withheld on plain http; `getRandomValues` is not. */

const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/** 192 random bits, safe in a URL: good as a token or a request id. */
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  return Array.from(bytes, (byte) => ALPHABET[byte % ALPHABET.length]).join("");
}
