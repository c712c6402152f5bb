"""An organiser's work on events: making and mending them, reading their scores, and their tables."""

import re

from playwright.sync_api import expect

from desk import FOUR, dialog, event, get_draw, organise, press, report, save
from harness import HOSTILE_NAME

SIX = ["Ann", "Bo", "Cy", "Dee", "Eve", "Flo"]
ROUND_ROBIN = "DRAW_FORMAT_ROUND_ROBIN"


def expect_lines(tab, names):
    expect(tab.locator(".round").first.locator(".side .name")).to_have_text(names.split())


def number_of(server, draw_id, *names):
    matches = get_draw(server, draw_id)["matches"]
    return next(match["number"] for match in matches if {slot["name"] for slot in match["slots"]} == set(names))


def test_a_first_draw_takes_a_list_and_one_click(server, open_tab):
    tab = open_tab(f"{server.url}/draw")
    tab.fill("#entrants", "Ann\nBo\nCy\nDee")
    tab.get_by_role("button", name="Make the draw").click()
    lines = tab.locator(".round").first.locator(".side .name")
    expect(lines).to_have_text(["Ann", re.compile("Cy|Dee"), re.compile("Cy|Dee"), "Bo"])
    expect(tab.locator(".seed")).to_have_count(0)


def test_a_line_that_is_no_pair_is_named(server, open_tab):
    tab = open_tab(f"{server.url}/draw")
    tab.fill("#entrants", "Ann & Bo\nCy/Dee\nEve Flo")
    expect(tab.locator("#entrants-preview")).to_contain_text("“Eve Flo” is not a pair")
    tab.get_by_label("Each line is a pair").uncheck()
    expect(tab.locator("#entrants-preview li")).to_have_text(["Ann & Bo", "Cy/Dee", "Eve Flo"])


def test_mending_moves_nobody_else(server, open_tab):
    tab, _ = organise(server, open_tab, events=[event("Singles", SIX)])
    expect_lines(tab, "Ann Bye Dee Eve Bo Bye Cy Flo")
    tab.click("#match-1")
    dialog(tab).get_by_label("Name").fill("dee")
    press(tab, "Add")
    expect(dialog(tab).get_by_role("alert")).to_contain_text(re.compile("dee", re.IGNORECASE))
    dialog(tab).get_by_label("Name").fill("Gus")
    save(tab, "Add")
    expect_lines(tab, "Ann Gus Dee Eve Bo Bye Cy Flo")

    tab.click("#entrant-5")
    press(tab, "Replace…")
    dialog(tab).get_by_label("Name").fill("Hal")
    save(tab, "Replace")
    expect_lines(tab, "Ann Gus Dee Hal Bo Bye Cy Flo")

    for one, other in [("Gus", "Flo"), ("Hal", "The bye in match 3, against Bo")]:
        tab.click("#swap")
        dialog(tab).get_by_role("combobox").first.select_option(label=one)
        dialog(tab).get_by_role("combobox").last.select_option(label=other)
        save(tab, "Swap")
    expect_lines(tab, "Ann Flo Dee Bye Bo Hal Cy Gus")

    tab.click("#entrant-3")
    press(tab, "Remove…")
    save(tab, "Remove")
    expect_lines(tab, "Ann Flo Dee Bye Bo Hal Bye Gus")


def test_a_score_is_shown_as_it_is_read_and_a_wrong_one_is_refused(server, open_tab):
    tab, draw_id = organise(server, open_tab, tennisFormat="best-of-3", paused=True)
    expect(tab.locator("#panel")).to_contain_text(re.compile("Best of (3|three) sets"))
    tab.click("#match-2")
    field, reading = tab.get_by_role("textbox", name="Score"), tab.locator(".reading")
    field.fill("06 06")
    expect(reading).to_have_text("Bo lost to Cy, 0-6 0-6")
    field.fill("6-4 6-5")
    expect(tab.locator(".reading.wrong")).to_contain_text("Nobody has won")
    press(tab, "Report the result")
    expect(dialog(tab).get_by_role("alert")).to_contain_text("Score: nobody has won")
    assert "decision" not in get_draw(server, draw_id)["matches"][1]

    field.fill("6/4 7/6(5)")
    expect(reading).to_have_text("Bo beat Cy, 6-4 7-6(5)")
    dialog(tab).get_by_text("Cy", exact=True).click()
    expect(reading).to_have_text("Bo lost to Cy, 4-6 6-7(5)")
    save(tab, "Report the result")
    expect(tab.locator("#match-2 .won .games span")).to_have_text(["6", "7"])


def test_a_withdrawal_in_play_keeps_the_score_so_far(server, open_tab):
    tab, _ = organise(server, open_tab, courts=["Centre"])
    tab.click("#withdraw")
    dialog(tab).get_by_label("Who withdraws").select_option(label="Dee")
    dialog(tab).get_by_label("the score so far").fill("6-4 3-2")
    save(tab, "Withdraw")
    expect(tab.locator("#match-1")).to_contain_text("Retired")
    expect(tab.locator("#match-1 .won .games span")).to_have_text(["6", "3"])


def test_a_table_says_what_decided_each_tie_and_a_dead_heat_is_settled(server, open_tab):
    tab, draw_id = organise(server, open_tab, events=[event("Box", SIX[:3], format=ROUND_ROBIN)])
    names = tab.locator("#standings tbody th")
    for winner, loser in [("Ann", "Bo"), ("Bo", "Cy"), ("Cy", "Ann")]:
        report(tab, number_of(server, draw_id, winner, loser), winner, "6-3 6-3")
    expect(tab.locator("#standings tbody tr")).to_contain_text([re.compile("2–218–18Dead heat")] * 3)
    expect(tab.locator("#champion")).to_have_count(0)
    tab.get_by_role("button", name="Put them in order").click()
    dialog(tab).get_by_label("Place 1").select_option(label="Cy")
    save(tab, "Settle it")
    expect(names).to_have_text(["Cy", "Bo", "Ann"])
    expect(tab.locator("#champion")).to_contain_text("Cy")
    expect(tab.locator("#standings")).to_contain_text("The organiser")
    expect(tab.locator("#warnings")).to_be_empty()

    report(tab, number_of(server, draw_id, "Bo", "Cy"), "Bo", "6-0 6-0")
    expect(names).to_have_text(["Bo", "Ann", "Cy"])
    expect(tab.locator("#standings tbody tr").first).to_contain_text("Game difference")
    tab.click("#event-settings")
    dialog(tab).get_by_label("Tie-break 3").select_option(label="Percentage of games")
    save(tab, "Save")
    expect(tab.locator("#standings tbody tr").first).to_contain_text("18–12 (60.0%)Percentage of games")


def test_events_come_and_go_and_a_round_has_its_own_format(server, open_tab):
    tab, draw_id = organise(server, open_tab, courts=["Centre"], paused=True)
    tab.click("#add-event")
    dialog(tab).get_by_label("there already").fill("Singles")
    dialog(tab).get_by_label("Event", exact=True).fill(HOSTILE_NAME)
    tab.fill("#entrants", "Bo / Cy\nDee / Eve")
    dialog(tab).get_by_label("Score tennis live").check()
    save(tab, "Add the event")
    expect(tab.locator("#tabs button")).to_have_text(["Order of play", "Singles", HOSTILE_NAME, "People"])
    expect_pairs = expect(tab.locator("#match-4 .side .name"))
    expect_pairs.to_have_text(["Bo / Cy", "Dee / Eve"])

    tab.click("#event-settings")
    dialog(tab).get_by_text("Rounds with a format").click()
    dialog(tab).get_by_role("combobox", name="Final").select_option("pro-set")
    save(tab, "Save")
    words = get_draw(server, draw_id)["events"][1]["roundFormats"][0]["tennisFormatWords"]
    expect(tab.locator("#panel")).to_contain_text(f"Final: {words}")
    expect(tab.locator("#panel")).not_to_contain_text("SET")

    tab.click("#entrant-1")
    dialog(tab).get_by_label("Player 1").fill("Bobbie")
    save(tab, "Rename")
    expect_pairs.to_have_text(["Bobbie / Cy", "Dee / Eve"])
    tab.click("#tab-1")
    expect(tab.locator("#standings tbody th")).to_have_text([FOUR[0], "Bobbie", "Cy", "Dee"])
    report(tab, 2, "Cy")
    tab.click("#event-settings")
    press(tab, "Remove this event…")
    expect(dialog(tab)).to_contain_text("1 result")
    save(tab, "Remove the event")
    report(tab, 4, "Dee / Eve")
    expect(tab.locator("#champion")).to_contain_text("Dee / Eve")
