"""The organiser's grid of courts by time, and what reaches every screen: suspensions and notices."""

import re

import pytest
from playwright.sync_api import expect

from desk import FOUR, Morning, court_links, dialog, event, get_draw, organise, press, read_link, save
from harness import HOSTILE_NAME, PHONE, TV

COURTS = ["Centre", "Side"]


@pytest.fixture
def morning():
    return Morning()


@pytest.fixture
def planned(server, open_tab, morning):
    """The desk of four players on two courts tomorrow: semi-finals at 09:00, and the final at 10:30."""
    fields = {"events": [event("Singles", FOUR)], "courts": COURTS, "restMinutes": 30}
    tab, draw_id = organise(server, open_tab, **fields, **morning.hours("09:00", "18:00"))
    expect(tab.locator(".slots time")).to_have_text(["09:00", "09:00", "10:30"])
    return tab, draw_id


def move(tab, match, time):
    tab.click(f"#booking-{match}")
    if match != 3:
        press(tab, "Move…")
    dialog(tab).get_by_label("Time", exact=True).fill(time)


def test_times_are_the_venues_wherever_the_phone_is(server, open_tab, planned, morning):
    _, draw_id = planned
    phone = open_tab(f"{server.url}/d/{draw_id}", timezone_id="Asia/Kathmandu", **PHONE)
    expect(phone.locator(".slots time")).to_have_text(["09:00", "09:00", "10:30"])
    expect(phone.locator("#order")).to_contain_text(morning.zone)
    assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_a_clash_is_explained_before_it_is_allowed(planned, morning):
    tab, _ = planned
    tab.click("#tab-people")
    tab.get_by_label("Find a person").fill("DEE")
    tab.get_by_role("button", name="Dee", exact=True).click()
    dialog(tab).get_by_label("Until, time").fill("12:00")
    save(tab, "Save")
    expect(tab.locator("#people tbody tr")).to_contain_text([re.compile("Away before .*12:00")])
    tab.click("#tab-order")
    expect(tab.locator("#booking-1 time")).to_have_text("12:00")

    move(tab, 1, f"{morning.tomorrow}T11:00")
    dialog(tab).get_by_label("Pin it there").check()
    press(tab, "Move")
    expect(dialog(tab)).to_contain_text(re.compile("That clashes.*Dee"))
    expect(dialog(tab)).not_to_contain_text("force")
    dialog(tab).get_by_role("button", name="Cancel").click()
    expect(tab.locator("#booking-1 time")).to_have_text("12:00")
    press(tab, "Move")
    save(tab, "Go ahead anyway")
    expect(tab.locator("#booking-1")).to_contain_text(re.compile("11:00.*Pinned"))


def test_a_pin_and_a_promise_outlast_a_replan(planned, morning):
    tab, _ = planned
    move(tab, 2, f"{morning.tomorrow}T11:00")
    dialog(tab).get_by_label("Pin it there").check()
    save(tab, "Move")
    expect(tab.locator("#booking-3 time")).to_have_text("12:30")
    tab.click("#booking-3")
    dialog(tab).get_by_label("Promise the players").check()
    dialog(tab).get_by_label("Not before", exact=True).fill(f"{morning.tomorrow}T15:00")
    save(tab, "Move")
    tab.click("#replan")
    save(tab, "Replan")
    expect(tab.locator("#toast")).to_contain_text("16:00")
    expect(tab.locator(".slots time")).to_have_text(["09:00", "11:00", "15:00"])
    expect(tab.locator("#booking-3")).to_contain_text("Not before 15:00")


def test_a_match_is_dragged_to_another_court_and_time(server, planned):
    tab, draw_id = planned
    tab.set_viewport_size({"width": 1280, "height": 1100})
    was = get_draw(server, draw_id)["matches"][2]["plannedCourt"]
    card = tab.locator(".slots li:has(#booking-3)").bounding_box()
    x, y = card["x"] + card["width"] / 2, card["y"] + 10
    tab.mouse.move(x, y)
    tab.mouse.down()
    # A card is an hour tall.
    tab.mouse.move(x + card["width"] * (1 if was == "Centre" else -1), y + card["height"] / 2, steps=5)
    expect(tab.locator(".drop-target")).to_have_text("11:00")
    tab.mouse.up()
    expect(tab.locator("#booking-3 .where")).to_have_text("Side" if was == "Centre" else "Centre")
    expect(tab.locator("#booking-3 time")).to_have_text("11:00")


def test_a_day_that_starts_late_in_the_hour_does_not_open_on_empty_courts(server, open_tab, morning):
    fields = {"events": [event("Singles", FOUR) | {"matchMinutes": 20}], "courts": COURTS}
    tab, _ = organise(server, open_tab, **fields, **morning.hours("09:55", "18:00"))
    expect(tab.locator(".hours span")).to_have_text(["09:35", "10:00"])
    top, card = (tab.locator(part).first.bounding_box() for part in [".day-body", ".slots li"])
    assert card["y"] - top["y"] == pytest.approx(card["height"], abs=2)


def test_what_does_not_fit_is_said_until_there_are_hours_for_it(planned):
    tab, _ = planned
    tab.click("#hours")
    dialog(tab).get_by_label("To", exact=True).fill("11:00")
    save(tab, "Save and plan")
    expect(tab.locator("#booking-3")).to_contain_text("Past the hours")
    tab.click("#add-hours")
    press(tab, "Add a day")
    save(tab, "Save and plan")
    expect(tab.locator("#warnings")).to_be_empty()
    expect(tab.locator(".day-grid")).to_have_count(2)


def test_no_match_is_planned_on_a_court_while_it_is_blocked(planned):
    tab, _ = planned
    tab.click("#court-2-hours")
    dialog(tab).get_by_label("From, time").fill("17:00")
    dialog(tab).get_by_label("Until, time").fill("09:00")
    press(tab, "Save")
    expect(dialog(tab).get_by_role("alert")).not_to_be_empty()
    dialog(tab).get_by_label("From, time").fill("09:00")
    dialog(tab).get_by_label("Until, time").fill("17:00")
    save(tab, "Save")
    expect(tab.locator(".slots .where")).to_have_text(["Centre"] * 3)
    expect(tab.locator(".closure")).to_have_text("Unavailable")


def test_matches_are_held_and_called_by_hand_while_paused(server, open_tab):
    tab, _ = organise(server, open_tab, courts=COURTS, paused=True)
    tab.click("#match-1")
    press(tab, "Hold")
    expect(tab.locator("#match-1")).to_contain_text("On hold")
    tab.click("#call-2")
    dialog(tab).get_by_label("Court").select_option("Side")
    save(tab, "Call it")
    expect(tab.locator("#court-2")).to_contain_text("Bo v Cy")
    tab.click("#pause")
    expect(tab.locator("#state")).to_have_text("Live")
    expect(tab.locator("#court-1")).to_contain_text("Free")
    tab.click("#pairing-1")
    press(tab, "Release")
    expect(tab.locator("#court-1")).to_contain_text("Dee")


def test_a_suspension_and_a_notice_reach_every_screen(server, open_tab):
    desk, draw_id = organise(server, open_tab, courts=["Centre"], tennisFormat="game")
    court = open_tab(*court_links(desk, "#court-link"), **PHONE)
    court.click("#accept")
    match_id = get_draw(server, draw_id)["matches"][0]["tennisMatchId"]
    desk.click("#match-1")
    press(desk, "Scorer…")
    scorer = open_tab(read_link(desk, "#scorer-link"), **PHONE)
    press(desk, "Close")
    paths = [f"/d/{draw_id}", f"/v/{draw_id}", f"/tennis/board#id={match_id}"]
    screens = [desk, court, scorer, *(open_tab(server.url + path, **TV) for path in paths)]
    overlay = open_tab(f"{server.url}/draw/overlay#id={draw_id}&court=1")

    desk.click("#suspend")
    save(desk, "Suspend")
    desk.click("#post-notice")
    dialog(desk).get_by_label("Notice").fill(HOSTILE_NAME)
    save(desk, "Post it")
    for screen in screens:
        expect(screen.locator(".suspension")).to_contain_text("Play is suspended")
        expect(screen.locator(".notice")).to_contain_text(HOSTILE_NAME)
    expect(overlay.locator(".situation")).to_have_text("Suspended")
    for pad in (court, scorer):
        expect(pad.locator("#undo")).to_be_in_viewport(ratio=1)

    desk.click("#resume")
    desk.get_by_role("button", name="Take it down").click()
    for screen in screens:
        expect(screen.locator(".announcements")).to_be_empty()


def test_a_time_is_read_in_the_venues_zone_across_a_change_of_clocks(server, open_tab):
    tab = open_tab(server.url, timezone_id="Asia/Tokyo")
    read = """async ([zone, local]) => {
        const { Clock } = await import("/shared/clock.js");
        try { return new Clock(zone).instant(local) } catch (error) { return error.message }
    }"""
    for zone, local, instant in [
        ("Europe/London", "2027-03-28T00:30", "2027-03-28T00:30"),
        ("Europe/London", "2027-03-28T09:00", "2027-03-28T08:00"),
        ("Europe/London", "2027-10-31T01:30", "2027-10-31T00:30"),
        ("Europe/London", "2027-10-31T09:00", "2027-10-31T09:00"),
        ("Pacific/Auckland", "2027-01-01T00:00", "2026-12-31T11:00"),
        ("", "2027-06-12T09:00", "2027-06-12T00:00"),
    ]:
        assert tab.evaluate(read, [zone, local]) == f"{instant}:00.000Z"
    assert "clocks go forward" in tab.evaluate(read, ["Europe/London", "2027-03-28T01:30"])
