/** How the pages speak of a draw and its matches. */

import { eventOf } from "./wire.js";

/** @import { DrawFormat, Event, Match, Period, Slot, TieBreak } from "umpire/draw" */
/** @import { Clock } from "../../shared/clock.js" */
/** @import { DrawEvent } from "./wire.js" */

/** @type {Record<DrawFormat, string>} */
export const FORMATS = {
  DRAW_FORMAT_SINGLE_ELIMINATION: "Knockout",
  DRAW_FORMAT_DOUBLE_ELIMINATION: "Double elimination",
  DRAW_FORMAT_ROUND_ROBIN: "Round robin",
};

/** @type {Record<TieBreak, string>} */
export const TIE_BREAKS = {
  TIE_BREAK_HEAD_TO_HEAD: "Head to head",
  TIE_BREAK_SET_DIFFERENCE: "Set difference",
  TIE_BREAK_GAME_DIFFERENCE: "Game difference",
  TIE_BREAK_SET_PERCENTAGE: "Percentage of sets",
  TIE_BREAK_GAME_PERCENTAGE: "Percentage of games",
  TIE_BREAK_ORGANISER: "The organiser",
};

/** @type {Record<import("umpire/draw").Decision, string>} */
const DECISIONS = {
  DECISION_PLAYED: "",
  DECISION_BYE: "",
  DECISION_WALKOVER: "Walkover",
  DECISION_WITHDRAWAL: "Withdrawal",
  DECISION_BOTH_ABSENT: "Both absent",
};

/**
 * Joins the parts that there are with dots.
 *
 * @param {...(string | false | undefined)} parts
 */
export function dotted(...parts) {
  return parts.filter(Boolean).join(" · ");
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} [several]
 */
export function counted(count, one, several = `${one}s`) {
  return `${count} ${count === 1 ? one : several}`;
}

/** @param {{ name?: string }} draw */
export function titleOf(draw) {
  return draw.name ?? "The draw";
}

/** @param {Event} event */
export function nameOf(event) {
  return event.name ?? FORMATS[event.format];
}

/**
 * "Knockout · 9 pairs · Best of 3 sets".
 *
 * @param {DrawEvent} event
 */
export function formatOf({ format, standings, tennisFormatWords, roundFormats = [] }) {
  const arePairs = standings.every(({ players }) => players?.length === 2);
  const rounds = roundFormats.map(
    (round) => round.tennisFormatWords && `${round.roundName}: ${round.tennisFormatWords}`,
  );
  return dotted(
    FORMATS[format],
    counted(standings.length, arePairs ? "pair" : "entrant"),
    tennisFormatWords,
    ...rounds,
  );
}

/**
 * What a match plays, in words; undefined if it has no tennis format.
 *
 * @param {{ events?: Event[] }} draw
 * @param {Match} match
 */
export function tennisFormatOf(draw, match) {
  const event = eventOf(draw, match);
  const round = event?.roundFormats?.find(({ roundName }) => roundName === match.roundName);
  return round?.tennisFormatWords ?? event?.tennisFormatWords;
}

/**
 * "Mixed doubles · Final", or just "Final" where there is one event.
 *
 * @param {{ events?: Event[] }} draw or a venue
 * @param {Match} match
 */
export function billingOf(draw, match) {
  return dotted((draw.events?.length ?? 0) > 1 && eventOf(draw, match)?.name, match.roundName);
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
 * A finished match's score from the first slot's view, or else how it was decided.
 *
 * @param {Match} match
 */
export function outcomeOf(match) {
  const score = match.standardScore ?? match.score;
  return (match.retired && score) || (match.decision && DECISIONS[match.decision]) || (score ?? "");
}

/**
 * When and where a match is to be played: "14:05 · Court 2".
 *
 * @param {Match} match
 * @param {Clock} clock
 */
export function bookingOf(match, clock) {
  if (match.state === "MATCH_STATE_PLAYING") return match.court ?? "Playing";
  if (match.held) return "On hold";
  if (match.plannedTime) return dotted(clock.when(match.plannedTime), match.plannedCourt);
  return match.state === "MATCH_STATE_READY" ? "Ready" : "";
}

/**
 * A finished match in a line. Its sides stay in their order, which is the score's.
 *
 * @param {Match} match
 */
export function resultOf(match) {
  const [first, second] = match.slots.map(sideOf);
  const verb = ["v", "beat", "lost to"][match.winnerSide ?? 0];
  return [`${first} ${verb} ${second}`, outcomeOf(match)].filter(Boolean).join(", ");
}

/**
 * "before 11:00", "12:00 to 14:00" or "from Sun 16:00".
 *
 * @param {Period} period
 * @param {Clock} clock
 */
export function periodOf({ startTime, endTime }, clock) {
  if (!startTime) return endTime ? `before ${clock.when(endTime)}` : "";
  if (!endTime) return `from ${clock.when(startTime)}`;
  const isOneDay = clock.date(startTime) === clock.date(endTime);
  return `${clock.when(startTime)} to ${isOneDay ? clock.time(endTime) : clock.dayAndTime(endTime)}`;
}
