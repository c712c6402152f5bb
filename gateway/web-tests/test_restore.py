"""What the organiser is shown when the stores of a draw and of its tennis matches no longer agree."""

import shutil
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from desk import court_links, get_draw, organise, report, save, score
from harness import PHONE


def start_a_final(server, open_tab):
    desk, draw_id = organise(server, open_tab, ["Ann", "Bo"], courts=["Centre"], tennisFormat="game")
    court = open_tab(*court_links(desk, "#court-link"), **PHONE)
    court.click("#accept")
    score(court, 1, 1)
    expect(court.locator(".points")).to_have_text(["15", "0"])
    return desk, court, draw_id


def test_a_result_that_the_restored_scores_have_lost_is_confirmed(server, open_tab, tmp_path):
    desk, court, _ = start_a_final(server, open_tab)
    with closing(sqlite3.connect(server.data / "tennis.sqlite3")) as store:
        store.execute("VACUUM INTO ?", [str(tmp_path / "tennis.sqlite3")])
    score(court, 1, 3)
    expect(desk.locator("#champion")).to_contain_text("Ann")

    server.stop()
    for file in server.data.glob("tennis.sqlite3*"):
        file.unlink()
    shutil.copy(tmp_path / "tennis.sqlite3", server.data)
    server.start()
    expect(desk.locator("#warnings")).to_contain_text("Match 1, Ann v Bo: its live score has lost play")
    desk.get_by_role("button", name="Settle it").click()
    save(desk, "Correct the result")
    expect(desk.locator("#warnings")).to_be_empty()
    expect(desk.locator("#champion")).to_contain_text("Ann")


def test_a_damaged_match_is_named_and_takes_a_result_by_hand(server, open_tab):
    desk, _, draw_id = start_a_final(server, open_tab)
    server.stop()
    with closing(sqlite3.connect(server.data / "tennis.sqlite3")) as store, store:
        store.execute("UPDATE entries SET entry = x'ff' WHERE position = (SELECT max(position) FROM entries)")
    server.start()
    expect(desk.locator("#warnings")).to_contain_text("its live score cannot be read")
    report(desk, 1, "Bo")
    expect(desk.locator("#warnings")).to_be_empty()
    assert get_draw(server, draw_id)["champion"] == "Bo"
