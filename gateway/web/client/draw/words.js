/** How the pages speak of a draw and its matches. */

/** @import { Match, Slot } from "umpire/draw" */
/** @import { Draw } from "./wire.js" */

const FORMATS = {
  DRAW_FORMAT_SINGLE_ELIMINATION: "Knockout",
  DRAW_FORMAT_DOUBLE_ELIMINATION: "Double elimination",
  DRAW_FORMAT_ROUND_ROBIN: "Round robin",
};

const DECISIONS = {
  DECISION_PLAYED: "",
  DECISION_BYE: "",
  DECISION_WALKOVER: "Walkover",
  DECISION_WITHDRAWAL: "Withdrawal",
  DECISION_BOTH_ABSENT: "Both absent",
};

/** @param {{ name?: string }} draw */
export function titleOf(draw) {
  return draw.name ?? "The draw";
}

/** @param {Draw} draw */
export function formatOf(draw) {
  return [FORMATS[draw.format], `${draw.standings.length} entrants`, draw.tennisFormat].filter(Boolean).join(" · ");
}

/** @param {(number | string)[]} numbers */
export function matchesNamed(numbers) {
  return `${numbers.length > 1 ? "matches" : "match"} ${numbers.join(", ")}`;
}

/** @param {Slot} slot */
export function sideOf(slot) {
  if (slot.bye) return "Bye";
  return slot.name ?? (slot.loserOf ? `Loser of ${slot.loserOf}` : `Winner of ${slot.winnerOf}`);
}

/** @param {Match} match */
export function pairingOf(match) {
  return match.slots.map(sideOf).join(" v ");
}

/**
 * The score once there is one, and before that where the match stands.
 *
 * @param {Match} match
 */
export function statusOf(match) {
  if (match.decision) return DECISIONS[match.decision] || (match.score ?? "");
  if (match.state === "MATCH_STATE_PLAYING") return match.court ?? "Playing";
  return match.state === "MATCH_STATE_READY" ? "Ready" : "";
}

/**
 * A finished match in a line. Its sides stay in their order, which is the score's.
 *
 * @param {Match} match
 */
export function resultOf(match) {
  const [first, second] = match.slots.map(sideOf);
  const verb = match.winnerSeed ? (match.winnerSeed === match.slots[0].seed ? "beat" : "lost to") : "v";
  return [`${first} ${verb} ${second}`, statusOf(match)].filter(Boolean).join(", ");
}
