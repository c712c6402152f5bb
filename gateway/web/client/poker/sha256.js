/** SHA-256 (FIPS 180-4) and HMAC (RFC 2104). Browsers withhold their own on plain http. */

const BLOCK = 64;

const PRIMES = Array.from({ length: 310 }, (_, index) => index + 2).filter((number, _, all) =>
  all.every((divisor) => divisor >= number || number % divisor !== 0),
);
const INITIAL_STATE = PRIMES.slice(0, 8).map((prime) => rootFraction(prime, 2n));
const ROUND_CONSTANTS = PRIMES.map((prime) => rootFraction(prime, 3n));

/**
 * @param {ArrayLike<number>} bytes
 * @returns {Uint8Array}
 */
export function sha256(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK) * BLOCK);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  const message = new DataView(padded.buffer);
  message.setUint32(padded.length - 4, bytes.length * 8);

  let state = INITIAL_STATE;
  for (let offset = 0; offset < padded.length; offset += BLOCK) {
    const words = Array.from({ length: 16 }, (_, index) => message.getInt32(offset + 4 * index));
    state = compress(state, words);
  }
  return Uint8Array.from(state.flatMap(bigEndian));
}

/**
 * @param {Uint8Array} key no longer than 64 bytes
 * @param {number[]} message
 */
export function hmacSha256(key, message) {
  const padded = (/** @type {number} */ pad) => Array.from({ length: BLOCK }, (_, index) => (key[index] ?? 0) ^ pad);
  return sha256([...padded(0x5c), ...sha256([...padded(0x36), ...message])]);
}

/**
 * The four bytes of a 32-bit number.
 *
 * @param {number} word
 */
export function bigEndian(word) {
  return [24, 16, 8, 0].map((shift) => (word >>> shift) & 0xff);
}

/**
 * @param {number[]} state
 * @param {number[]} w the block's sixteen words, which this extends to the schedule
 */
function compress(state, w) {
  for (let t = 16; t < 64; t++) {
    const sigma0 = rotate(w[t - 15], 7) ^ rotate(w[t - 15], 18) ^ (w[t - 15] >>> 3);
    const sigma1 = rotate(w[t - 2], 17) ^ rotate(w[t - 2], 19) ^ (w[t - 2] >>> 10);
    w[t] = (w[t - 16] + sigma0 + w[t - 7] + sigma1) | 0;
  }
  let [a, b, c, d, e, f, g, h] = state;
  for (let t = 0; t < 64; t++) {
    const t1 = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) + ROUND_CONSTANTS[t] + w[t];
    const t2 = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    [a, b, c, d, e, f, g, h] = [(t1 + t2) | 0, a, b, c, (d + t1) | 0, e, f, g];
  }
  return [a, b, c, d, e, f, g, h].map((word, index) => (word + state[index]) | 0);
}

/**
 * @param {number} word
 * @param {number} bits
 */
function rotate(word, bits) {
  return (word >>> bits) | (word << (32 - bits));
}

/**
 * The first 32 bits after the point of a root. In integers, since `Math.cbrt` differs by browser.
 *
 * @param {number} number
 * @param {bigint} degree
 */
function rootFraction(number, degree) {
  let root = 0n;
  for (let bit = 1n << 35n; bit > 0n; bit >>= 1n) {
    if ((root | bit) ** degree <= BigInt(number) << (32n * degree)) root |= bit;
  }
  return Number(BigInt.asIntN(32, root));
}
