/** The dialogs that mend an event and move nobody else: a late entry, a replacement, a swap, a removal. */

import { askToConfirm } from "../../../shared/dialogs.js";
import { h } from "../../../shared/dom.js";
import { EditDialog } from "../../../shared/edit-dialog.js";
import { choices, chosenIn, field, select, showFields } from "../../../shared/fields.js";
import { randomId } from "../../../shared/random.js";
import { everyone, isTable, openByes, peopleOf } from "../wire.js";
import { nameOf } from "../words.js";

/** @import { Match, Standing } from "umpire/draw" */
/** @import { DrawEvent } from "../wire.js" */
/** @import { Desk } from "./desk.js" */

/**
 * @param {Desk} desk
 * @param {DrawEvent} event
 * @param {number} [bye] the number of the match whose bye to fill
 */
export function addLateEntry(desk, event, bye) {
  const byes = openByes(event);
  if (!isTable(event) && byes.length === 0) {
    const redraw = event.entrantsFixed ? "" : ", or use Edit entrants to draw it afresh";
    throw new Error(`This event has no bye to fill. Replace an entrant${redraw}.`);
  }
  const newcomer = playerFields(desk, event, "Name");
  const place = select([[0, "The bye of the lowest-ranked entrant"], ...byes.map(byeOption)], bye);
  const send = () =>
    desk.sendOrAsk("AddEntrant", { event: event.number, players: newcomer.read(), match: Number(place.value) });
  const where = isTable(event)
    ? h("p", { class: "hint" }, "They get a match against each of the others.")
    : field("Takes", place, "Nobody else moves.");
  return new EditDialog(`Late entry: ${nameOf(event)}`).show([newcomer.element, where], [{ label: "Add", send }]);
}

/**
 * @param {Desk} desk
 * @param {DrawEvent} event
 * @param {number} [seed] of the entrant who gives up their place
 */
export function replaceEntrant(desk, event, seed) {
  const isOut = (/** @type {Standing} */ { place, withdrawn }) => !isTable(event) && Boolean(place) && !withdrawn;
  const leaving = entrantSelect(
    event.standings.filter((standing) => !isOut(standing)),
    seed,
  );
  const losers = event.standings.filter(isOut);
  const kinds = /** @type {const} */ ([
    ["alternate", "An alternate"],
    ["lucky", "A lucky loser"],
  ]);
  const kind = choices("Their place goes to", "kind", kinds, "alternate");
  const alternate = playerFields(desk, event, "The alternate’s name");
  const loser = entrantSelect(losers);
  const loserField = field("Lucky loser", loser);
  const isLucky = () => chosenIn(kind) === "lucky";
  const adapt = () => {
    showFields(alternate.element, !isLucky());
    showFields(loserField, isLucky());
  };
  kind.addEventListener("change", adapt);
  adapt();

  const send = () =>
    desk.sendOrAsk("ReplaceEntrant", {
      event: event.number,
      seed: Number(leaving.value),
      ...(isLucky() ? { luckyLoser: Number(loser.value) } : { players: alternate.read() }),
    });
  const hint = h("p", { class: "hint" }, "Results so far stand, and nobody else moves.");
  return new EditDialog(`Replace an entrant: ${nameOf(event)}`).show(
    [field("Who drops out", leaving), losers.length > 0 && kind, alternate.element, loserField, hint],
    [{ label: "Replace", send }],
  );
}

/**
 * @param {Desk} desk
 * @param {DrawEvent} event
 * @param {number} [seed] of one of the two
 */
export function swapLines(desk, event, seed) {
  const one = entrantSelect(event.standings, seed);
  const other = entrantSelect(event.standings);
  // A negative value stands for the bye in the match of that number.
  other.append(...openByes(event).map((match) => h("option", { value: -match.number }, byeOption(match)[1])));
  const send = () => {
    const chosen = Number(other.value);
    const target = chosen < 0 ? { byeMatch: -chosen } : { otherSeed: chosen };
    return desk.sendOrAsk("SwapEntrants", { event: event.number, seed: Number(one.value), ...target });
  };
  return new EditDialog(`Swap two lines: ${nameOf(event)}`).show(
    [field("Entrant", one), field("Changes places with", other, "Nobody else moves.")],
    [{ label: "Swap", send }],
  );
}

/**
 * @param {Desk} desk
 * @param {DrawEvent} event
 * @param {Standing} entrant
 */
export async function removeEntrant(desk, event, { seed, name }) {
  const consequence = isTable(event)
    ? "Their matches leave the event, as if they had never entered."
    : "Their line becomes a bye, as if they had never entered. Nobody else moves.";
  if (await askToConfirm(`Remove ${name}?`, consequence, "Remove")) {
    await desk.sendOrAsk("RemoveEntrant", { event: event.number, seed });
  }
}

/**
 * A field for each person of a new entrant. It suggests the people of other events, since only the
 * same spelling tells the order of play that they are the same person.
 *
 * @param {Desk} desk
 * @param {DrawEvent} event
 * @param {string} labelOfOne for an event whose entrants are one person each
 */
function playerFields(desk, event, labelOfOne) {
  const others = [...everyone(desk.draw)].filter(([, events]) => !events.some(({ number }) => number === event.number));
  const list = h(
    "datalist",
    { id: randomId() },
    others.map(([value]) => h("option", { value })),
  );
  const size = Math.max(1, ...event.standings.map((standing) => peopleOf(standing).length));
  const inputs = Array.from({ length: size }, (_, index) =>
    h("input", { list: list.id, required: index < 2, autocomplete: "off" }),
  );
  const label = (/** @type {number} */ index) => (size === 1 ? labelOfOne : `Player ${index + 1}`);
  const fields = inputs.map((input, index) => field(label(index), input));
  return {
    element: h("fieldset", { class: "columns", "--column": "12rem" }, fields, list),
    read: () => inputs.map((input) => input.value.trim()).filter(Boolean),
  };
}

/**
 * @param {Standing[]} standings
 * @param {number} [chosen] a seed
 */
export function entrantSelect(standings, chosen) {
  const sorted = [...standings].sort((a, b) => a.name.localeCompare(b.name));
  const options = sorted.map(({ seed, name }) => /** @type {const} */ ([seed, name]));
  return select([["", "Choose…"], ...options], chosen, { required: true });
}

/**
 * @param {Match} match
 * @returns {[number, string]}
 */
function byeOption({ number, slots }) {
  const opponent = slots.find(({ name }) => name)?.name;
  return [number, `The bye in match ${number}${opponent ? `, against ${opponent}` : ""}`];
}
