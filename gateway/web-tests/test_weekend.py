"""A club's weekend, run from the pages alone: three events on four courts, from entry lists to champions."""

import csv
import io
import re
import zipfile

from playwright.sync_api import expect

from desk import MEN, PAIRS, WOMEN, Morning, court_links, dialog, get_draw, press, save, score
from harness import PHONE, TV

EVENTS = ["Men’s singles", "Women’s singles", "Mixed doubles"]
LATE_ENTRY = "Ravi Shah"
TITLE = "Harbour Club Championships"


def test_a_weekend_goes_from_entry_lists_to_three_champions(server, open_tab):
    morning = Morning()
    desk = open_tab(f"{server.url}/draw", timezone_id=morning.zone)
    draw_id = enter_the_lists(desk, morning)
    tv = open_tab(f"{server.url}/v/{draw_id}", **TV)
    public = open_tab(f"{server.url}/d/{draw_id}", **PHONE)

    # A knockout has one match fewer than it has entrants.
    for tab in (desk, public):
        expect(tab.locator(".slots .booking")).to_have_count(22 + 10 + 8)
    expect(desk.locator("#warnings")).to_be_empty()
    add_a_late_entry(server, desk, draw_id)
    expect(public.locator(".slots .booking")).to_have_count(41)

    desk.click("#pause")
    expect(desk.locator("#courts .pairing")).to_have_count(4)
    expect(tv.locator(".venue-court .scoreboard table")).to_have_count(4)
    pad = open_tab(*court_links(desk, "#court-link"), **PHONE)
    pad.click("#accept")
    score(pad, 1, 2)
    expect(tv.locator(".venue-court").first.locator(".points")).to_have_text(["30", "0"])
    stop_for_rain(server, desk, draw_id, [tv, public, pad])

    play(server, desk, draw_id, lambda match: match["event"] == 1 and match["round"] == 0)
    bring_in_a_lucky_loser(server, desk, draw_id)
    play(server, desk, draw_id, lambda match: (match["event"], match["roundName"]) != (3, "Final"))
    umpire_the_mixed_final(server, desk, draw_id, pad)

    champions = [event["champion"] for event in get_draw(server, draw_id)["events"]]
    for tab in (desk, public, tv):
        expect(tab.locator("#champions li")).to_contain_text(champions)
        expect(tab.locator("#champions li")).to_contain_text(EVENTS)
    check_the_downloads(public, champions)


def enter_the_lists(desk, morning):
    men = "Name\tSeed\n" + "\n".join(f"{name}\t{rank + 1 if rank < 8 else ''}" for rank, name in enumerate(MEN))
    desk.fill("#entrants", men)
    expect(desk.locator("#entrants-count")).to_have_text("23 entrants, 8 seeded")
    desk.get_by_label("Score tennis live").check()
    for _ in EVENTS[1:]:
        desk.click("#add-event")
    women = "Name;Seed\n" + "\n".join(f"{name};{rank + 1 if rank < 4 else ''}" for rank, name in enumerate(WOMEN))
    desk.set_input_files("#entrants-file-2", {"name": "women.csv", "mimeType": "text/csv", "buffer": women.encode()})
    expect(desk.locator("#entrants-count-2")).to_have_text("11 entrants, 4 seeded")
    desk.fill("#entrants-3", "\n".join(" / ".join(pair) for pair in PAIRS))
    expect(desk.locator("#entrants-count-3")).to_have_text("9 pairs")
    expect(desk.locator("#entrants-preview-3")).to_contain_text("Only in this one: Nell Avery, Max Avery.")
    for index, name in enumerate(EVENTS):
        desk.get_by_label("Event", exact=True).nth(index).fill(name)

    desk.get_by_label("Name of the draw").fill(TITLE)
    desk.get_by_label("Courts").fill("4")
    desk.get_by_label("Give every match a time").check()
    desk.get_by_label("To", exact=True).fill("19:00")
    desk.get_by_role("button", name="Add a day").click()
    expect(desk.get_by_label("Date").last).to_have_value(morning.tomorrow)
    desk.get_by_role("button", name="Make the draw").click()
    # A debug build is slow to search for the plan.
    expect(desk.locator("#state")).to_have_text("Paused", timeout=120_000)
    return re.search(r"id=([^&]+)", desk.url)[1]


def lines(server, draw_id):
    """The men's first round, from top to bottom."""
    first_round = [m for m in get_draw(server, draw_id)["matches"] if m["event"] == 1 and m["round"] == 0]
    return [slot.get("name") for match in first_round for slot in match["slots"]]


def add_a_late_entry(server, desk, draw_id):
    before = lines(server, draw_id)
    assert (before[0], before[-1]) == (MEN[0], MEN[1])
    desk.click("#tab-1")
    expect(desk.locator(".round").first.locator(".seed")).to_have_count(8)
    desk.click("#late-entry")
    dialog(desk).get_by_label("Name").fill(LATE_ENTRY)
    save(desk, "Add")
    changed = [(was, now) for was, now in zip(before, lines(server, draw_id), strict=True) if was != now]
    assert changed == [(None, LATE_ENTRY)]


def stop_for_rain(server, desk, draw_id, screens):
    def first_start():
        matches = get_draw(server, draw_id)["matches"]
        return min(match["plannedTime"] for match in matches if match["state"] == "MATCH_STATE_READY")

    desk.click("#suspend")
    dialog(desk).get_by_label("Until").fill("15:00")
    dialog(desk).get_by_label("Reason").fill("Rain")
    save(desk, "Suspend")
    for screen in (desk, *screens):
        expect(screen.locator(".suspension")).to_contain_text("Play is suspended until 15:00 · Rain")
    assert first_start() >= get_draw(server, draw_id)["suspension"]["until"]
    desk.click("#resume")
    for screen in (desk, *screens):
        expect(screen.locator(".suspension")).to_have_count(0)


def play(server, desk, draw_id, wanted):
    """Types in a result for each wanted match as it comes up, those on a court first."""
    while True:
        matches = get_draw(server, draw_id)["matches"]
        playing = [match for match in matches if match["state"] == "MATCH_STATE_PLAYING"]
        on_court = [name for match in playing for slot in match["slots"] for name in slot["players"]]
        assert len(on_court) == len(set(on_court))
        ready = [match for match in matches if match["state"] == "MATCH_STATE_READY"]
        match = next(filter(wanted, playing + ready), None)
        if not match:
            return
        desk.click(f"#tab-{match['event']}")
        card = desk.locator(f"#match-{match['number']}")
        expect(card.locator(".side .name")).to_have_text([slot["name"] for slot in match["slots"]])
        card.click()
        desk.get_by_role("textbox", name="Score").fill(["6/4 7/6(5)", "36 63 26", "6-1, 6-2"][match["number"] % 3])
        save(desk, "Report the result")


def bring_in_a_lucky_loser(server, desk, draw_id):
    draw = get_draw(server, draw_id)
    lucky = next(standing["name"] for standing in draw["events"][0]["standings"] if standing["losses"])
    match = next(match for match in draw["matches"] if match["event"] == 1 and match["round"] == 1)
    desk.click("#replace")
    dialog(desk).get_by_label("Who drops out").select_option(label=match["slots"][0]["name"])
    dialog(desk).get_by_text("A lucky loser").click()
    dialog(desk).get_by_role("combobox", name="Lucky loser").select_option(label=lucky)
    save(desk, "Replace")
    expect(desk.locator(f"#match-{match['number']} .side .name")).to_have_text([lucky, match["slots"][1]["name"]])
    expect(desk.locator(".side:has(abbr)")).to_contain_text([f"{lucky}LL"])


def umpire_the_mixed_final(server, desk, draw_id, pad):
    final = next(match for match in get_draw(server, draw_id)["matches"] if "decision" not in match)
    desk.click(f"#call-{final['number']}")
    dialog(desk).get_by_label("Court").select_option("Court 1")
    press(desk, "Call it")
    # Its players have only just come off.
    expect(dialog(desk)).to_contain_text("rest")
    save(desk, "Go ahead anyway")

    expect(pad.locator("#offer")).to_contain_text("Mixed doubles · Final")
    pad.click("#accept")
    expect(pad.locator(".pad-status")).to_contain_text(f"{final['slots'][0]['players'][0]} serves")
    pad.click("#correct")
    press(pad, "Set the score")
    pad.get_by_label("Sets").fill("6-3 5-2")
    press(pad, "Save")
    expect(pad.locator(".set")).to_have_text(["6", "5", "3", "2"])
    score(pad, 1, 4)
    expect(desk.locator("#state")).to_have_text("Finished")


def check_the_downloads(tab, champions):
    files = []
    for label in ("CSV", "Excel workbook"):
        tab.click("#download")
        with tab.expect_download() as download:
            save(tab, label)
        files.append(download.value)
    assert [file.suggested_filename for file in files] == [f"{TITLE} results.{kind}" for kind in ("csv", "xlsx")]
    rows = list(csv.DictReader(io.StringIO(files[0].path().read_text("utf-8-sig"))))
    assert [row["winner"] for row in rows if row["round"] == "Final"] == champions
    with zipfile.ZipFile(files[1].path()) as workbook:
        text = "".join(workbook.read(name).decode() for name in workbook.namelist())
    assert all(champion in text for champion in champions)
