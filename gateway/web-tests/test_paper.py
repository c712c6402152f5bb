"""What a draw's pages print, checked on real PDFs of both papers, either way up."""

import re

from playwright.sync_api import expect

from desk import MEN, PAIRS, Morning, event, organise

PAPERS = [{"format": size, "landscape": turned} for size in ("A4", "Letter") for turned in (False, True)]
# What the margins leave of the narrower paper and of the shorter, in CSS pixels.
UPRIGHT, ON_ITS_SIDE = {"width": 703, "height": 965}, {"width": 965, "height": 703}

# The matches that overlap another, or stick out of their sheet.
MISPLACED = """(sheets) => sheets.flatMap((sheet) => {
    const edge = sheet.getBoundingClientRect();
    const boxes = [...sheet.querySelectorAll(".match")].map((match) => [match, match.getBoundingClientRect()]);
    const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return boxes
        .filter(([, box]) => box.right > edge.right + 1 || box.bottom > edge.bottom + 1
            || boxes.some(([, other]) => overlap(box, other)))
        .map(([match]) => match.textContent);
})"""


def pages(tab):
    """How many pages it prints on each of PAPERS."""
    return [len(re.findall(rb"/Type /Page\b", tab.pdf(**paper))) for paper in PAPERS]


def print_page(desk):
    with desk.expect_popup() as popup:
        desk.click("#print")
    return popup.value


def test_each_draw_sheet_is_one_page_on_which_no_match_covers_another(server, open_tab):
    names = [f"Entrant with quite a long name {rank}" for rank in range(1, 101)]
    events = [
        event("A 32 draw", names[:32], thirdPlace=True),
        event("A 128 draw", names),
        event("Double", names[:32], format="DRAW_FORMAT_DOUBLE_ELIMINATION"),
        event("Table", names[:5], format="DRAW_FORMAT_ROUND_ROBIN"),
    ]
    desk, draw_id = organise(server, open_tab, events=events)
    expect(desk.locator("#match-1")).to_be_visible()
    assert pages(desk) == [1] * 4

    tab = open_tab(f"{server.url}/draw/print#id={draw_id}")
    expect(tab.locator(".sheet")).to_have_count(1 + 5 + 4 + 1)
    expect(tab.locator(".sheet .match")).to_have_count(32 + 127 + 62 + 10)
    assert pages(tab) == [11] * 4
    tab.emulate_media(media="print")
    for paper in (UPRIGHT, ON_ITS_SIDE):
        tab.set_viewport_size(paper)
        assert tab.locator(".sheet").evaluate_all(MISPLACED) == []


def test_the_order_of_play_score_cards_and_court_signs_print(server, open_tab):
    events = [event("Singles", MEN[:8], tennisFormat="best-of-3"), event("Doubles", PAIRS[:4])]
    desk, _ = organise(server, open_tab, events=events, courts=["A", "B", "C"], **Morning().hours("09:00", "20:00"))
    tab = print_page(desk)
    expect(tab.locator(".order-sheet td:not(:empty)")).to_have_count(7 + 3)
    assert pages(tab) == [1] * 4

    tab.get_by_text("Score cards").click()
    expect(tab.locator(".score-card")).to_have_count(4 + 2)
    assert pages(tab) == [2, 3, 2, 3]

    tab.get_by_text("Court signs").click()
    expect(tab.locator(".court-sign img")).to_have_count(3)
    assert pages(tab) == [3] * 4
