"""Reading an entry sheet on the page: what the reader says it did, and how the organiser overrules it."""

import csv
import io
import re
import zipfile

from playwright.sync_api import expect

from desk import MEN, PAIRS, WOMEN, dialog, get_draw, press
from harness import HOSTILE_NAME


def upload(tab, name, contents):
    tab.set_input_files("#entrants-file", {"name": name, "mimeType": "application/octet-stream", "buffer": contents})


def correct(tab, row, column, text):
    tab.get_by_label(f"Row {row}, column {column}", exact=True).fill(text)
    tab.keyboard.press("Enter")


def sign_up_rows():
    """A form's export, with a title, a withdrawal, a test entry, and one person who signed up twice."""
    partners = dict(PAIRS) | {man: woman for woman, man in PAIRS}
    rows = [
        ["Harbour Club Championships: sign-up"],
        [],
        ["Timestamp", "Your name", "Which events?", "Mixed partner", "Ladder", "Status"],
    ]
    for name in [*MEN, *WOMEN, "Nell Avery", "Max Avery"]:
        singles = ["Men's singles"] * (name in MEN) + ["Women's singles"] * (name in WOMEN)
        events = ", ".join(singles + ["Mixed doubles"] * (name in partners))
        ladder = {"Jonas Berg": 1, "Kenji Sato": 2}.get(name, "")
        rows.append(["1/5 9:02", f" {name} ", events, partners.get(name, ""), ladder, ""])
    return rows + [
        ["2/5 8:15", "Gil Marsh", "Men's singles", "", "", "Withdrawn"],
        ["2/5 8:20", "Ignore Me", "Women's singles", "", "", ""],
        ["3/5 7:40", "Bo Ng", "Men's singles", "", "", ""],
    ]


def test_one_untidy_sign_up_sheet_makes_the_weekends_three_events(server, open_tab):
    rows, text = sign_up_rows(), io.StringIO()
    csv.writer(text, delimiter=";").writerows(rows)
    tab = open_tab(f"{server.url}/draw")
    upload(tab, "sign-up.csv", text.getvalue().encode("windows-1252"))
    expect(tab.locator(".new-event")).to_have_count(3)
    expect(tab.get_by_label("Notes")).to_contain_text("Gil Marsh")
    tab.get_by_role("button", name="Make the draw").click()
    expect(tab.locator(".venue-fields .error")).to_contain_text("Bo Ng")

    tab.get_by_label("Problems").first.get_by_role("button", name="Show").click()
    expect(dialog(tab).locator("tr.problem")).to_be_in_viewport()
    for row in (len(rows), len(rows) - 1):
        tab.get_by_label(f"Take row {row}", exact=True).uncheck()
        expect(dialog(tab).get_by_label("Problems")).to_have_count(0)
    tab.get_by_label("Meaning of Ladder").select_option(label="Seed")
    expect(tab.locator("#sheet-summary")).to_have_text(re.compile("singles: 23.*: (9|11).*: (9|11)"))
    press(tab, "Close")
    expect(tab.locator("#entrants-count")).to_have_text("23 entrants, 2 seeded")
    tab.get_by_role("button", name="Make the draw").click()

    expect(tab.locator("#state")).to_have_text("Paused")
    events = get_draw(server, re.search(r"id=([^&]+)", tab.url)[1])["events"]
    entered = {event["name"]: {frozenset(row["players"]) for row in event["standings"]} for event in events}
    assert entered == {
        "Men's singles": {frozenset([name]) for name in MEN},
        "Women's singles": {frozenset([name]) for name in WOMEN},
        "Mixed doubles": set(map(frozenset, PAIRS)),
    }
    assert [row["name"] for row in events[0]["standings"] if "seeding" in row] == ["Jonas Berg", "Kenji Sato"]


def test_an_encoding_and_a_cell_are_corrected(server, open_tab):
    tab = open_tab(f"{server.url}/draw")
    upload(tab, "list.txt", "Name\nRenée Dupont\nBo Ng\nCy Young".encode("mac-roman"))
    tab.get_by_role("button", name="Check the sheet").click()
    tab.select_option("#encoding", "macintosh")
    expect(tab.get_by_label("Row 2, column 1")).to_have_value("Renée Dupont")
    correct(tab, 3, 1, HOSTILE_NAME)
    press(tab, "Close")
    expect(tab.locator("#entrants-preview li")).to_have_text(["Renée Dupont", HOSTILE_NAME, "Cy Young"])


def test_another_sheet_of_a_workbook_is_chosen(server, open_tab):
    def table(name, *cells):
        cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        rows = "".join(f"<table:table-row>{cell.format(text)}</table:table-row>" for text in cells)
        return f'<table:table table:name="{name}">{rows}</table:table>'

    spaces = " ".join(f'xmlns:{x}="urn:oasis:names:tc:opendocument:xmlns:{x}:1.0"' for x in ("office", "table", "text"))
    tables = table("Entries", "Name", "Ann Lee", "Bo Ng") + table("Helpers", "Name", "Cy Young", "Dee Hart")
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as workbook:
        workbook.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        workbook.writestr("content.xml", f"<office:document-content {spaces}>{body}</office:document-content>")

    tab = open_tab(f"{server.url}/draw")
    upload(tab, "club.ods", file.getvalue())
    expect(tab.locator("#entrants-preview li")).to_have_text(["Ann Lee", "Bo Ng"])
    tab.get_by_role("button", name="Check the sheet").click()
    dialog(tab).get_by_label("Entries").uncheck()
    dialog(tab).get_by_label("Helpers").check()
    press(tab, "Close")
    expect(tab.locator("#entrants-preview li")).to_have_text(["Cy Young", "Dee Hart"])
