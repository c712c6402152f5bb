/** Tells the two people of a pair apart. */

/** A slash is the surest sign, so the others count only where there is none. */
const SEPARATORS = [/\s*\/\s*/, /\s*[&+]\s*/, /\s+and\s+/i];

/**
 * @param {string} name such as "Ann Lee / Bo Ng"
 * @returns {string[] | undefined} undefined unless it is two names
 */
export function splitPair(name) {
  const parts = SEPARATORS.map((separator) => name.split(separator)).find(({ length }) => length > 1);
  return parts?.length === 2 && parts.every(Boolean) ? parts : undefined;
}
