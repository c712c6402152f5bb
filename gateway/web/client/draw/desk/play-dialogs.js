/** The dialogs that concern every court at once: the hours, a new plan, a suspension and notices. */

import { MINUTE } from "../../../shared/clock.js";
import { askToConfirm } from "../../../shared/dialogs.js";
import { fill, h } from "../../../shared/dom.js";
import { EditDialog } from "../../../shared/edit-dialog.js";
import { field } from "../../../shared/fields.js";
import { ScheduleFields } from "../setup/schedule-fields.js";

/** @import { Desk } from "./desk.js" */

const USUAL_STOPS = [15, 30, 60];

/** @param {Desk} desk */
export function editSchedule(desk) {
  const dialog = new EditDialog("Days and hours");
  const fields = new ScheduleFields(desk.draw);
  const dropTimes = async () => {
    const consequence = "Each match is then called as soon as a court and its players are free.";
    if (!(await askToConfirm("Play without times?", consequence, "Drop the times"))) return;
    await desk.send("SetSchedule", { timeZone: desk.draw.timeZone, restMinutes: desk.draw.restMinutes });
  };
  return dialog.show(
    [
      fields.element,
      h("p", { class: "hint" }, "Saving plans the matches to come afresh. Each event’s Settings has its match length."),
      dialog.shortcuts([Boolean(desk.draw.startTime) && { label: "Play without times…", run: dropTimes }]),
    ],
    [{ label: "Save and plan", send: () => desk.send("SetSchedule", fields.read()) }],
  );
}

/** @param {Desk} desk */
export function replan(desk) {
  const send = async () => {
    const before = desk.draw.plannedEndTime;
    const { plannedEndTime: after } = (await desk.send("Replan", {})).draw;
    const [was, is] = [before, after].map((time) => time && desk.draw.clock.when(time));
    if (is)
      desk.page.notices.say(was && was !== is ? `Play now ends about ${is}, not ${was}.` : `Play ends about ${is}.`);
  };
  const text =
    "Any match to come may get another court and time, to end as early as can be. Pins and promised times stay.";
  return new EditDialog("Plan afresh?").show([h("p", {}, text)], [{ label: "Replan", send }]);
}

/** @param {Desk} desk */
export function suspendPlay(desk) {
  const { clock, suspension } = desk.draw;
  const until = h("input", { type: "time", value: suspension?.until && clock.time(suspension.until) });
  const reason = h("input", { value: suspension?.reason, placeholder: "such as Rain", maxlength: 200 });
  const reading = h("p", { class: "hint", role: "status" });
  const isTomorrow = () => until.value <= clock.time(Date.now());
  const explain = () => {
    const resumes = `Play goes on by itself at ${until.value} ${isTomorrow() ? "tomorrow" : "today"}.`;
    fill(reading, until.value ? resumes : "With no time, play waits until you resume it.");
  };
  const stops = USUAL_STOPS.map((minutes) => {
    const onclick = () => {
      until.value = clock.time(Math.ceil((Date.now() / MINUTE + minutes) / 5) * 5 * MINUTE);
      explain();
    };
    return h("button", { type: "button", class: "small", onclick }, `${minutes} minutes`);
  });
  until.addEventListener("input", explain);
  explain();

  const send = () => {
    const isKept = until.value === until.defaultValue;
    const end = isKept ? suspension?.until : until.value ? clock.next(until.value) : undefined;
    return desk.send("SuspendPlay", { until: end, reason: reason.value });
  };
  return new EditDialog("Suspend play").show(
    [
      h("p", { class: "muted" }, "Every screen and pad says so, the match clocks stop, and all times move back."),
      h("div", { class: "stack tight" }, field("Until", until), h("div", { class: "actions" }, stops), reading),
      field("Reason", reason),
    ],
    [{ label: suspension ? "Save" : "Suspend", send }],
  );
}

/** @param {Desk} desk */
export function postNotice(desk) {
  const text = h("input", { required: true, maxlength: 500, placeholder: "such as Lunch is served in the clubhouse" });
  return new EditDialog("Post a notice").show(
    [field("Notice", text, "It shows on every screen and pad until you take it down.")],
    [{ label: "Post it", send: () => desk.send("PostNotice", { text: text.value }) }],
  );
}
