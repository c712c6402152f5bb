"""What the tests of a draw's pages share: an organiser's usual steps, and a club to run."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from harness import HOSTILE_NAME

DRAWS = "umpire.draw.v1.DrawService"
FOUR = [HOSTILE_NAME, "Bo", "Cy", "Dee"]

# fmt: off
MEN = [
    "Mateo Alvarez", "Kofi Mensah", "Tom Whitfield", "Sam Okafor", "Bo Ng", "Luca Romano", "Arjun Patel", "Jonas Berg",
    "Daniel O’Connor", "Yusuf Demir", "Piotr Kowalski", "Hugo Lefèvre", "Kenji Sato", "Oliver Hart", "Rafael Costa",
    "Ivan Petrov", "Noah Fischer", "Omar Farouk", "Callum Reid", "Diego Navarro", "Felix Brandt", "Theo Papadopoulos",
    "Will Ashworth-Greene",
]
WOMEN = [
    "Ann Lee", "Zoë Müller", "Priya Raman", "Ingrid Solberg", "Leila Haddad", "Hana Novak", "Grace Adeyemi",
    "Mei Tanaka", "Sofia Marchetti", "Freya Lindqvist", "Carmen Ruiz",
]
# fmt: on
PAIRS = [(woman, man) for woman, man in zip(WOMEN[:8], MEN[1:17:2], strict=True)] + [("Nell Avery", "Max Avery")]


class Morning:
    """A time zone in which it is now between 10:00 and 11:00, so that a test can name the hours of its day."""

    def __init__(self):
        now = datetime.now(UTC)
        ahead = (10 - now.hour + 12) % 24 - 12
        # The sign in these names is the reverse of the usual one.
        self.zone = f"Etc/GMT{-ahead:+d}" if ahead else "UTC"
        self.today, self.tomorrow = ((now + timedelta(days=day, hours=ahead)).date().isoformat() for day in (0, 1))

    def hours(self, opens, closes, date=None):
        """The fields of CreateDraw for one day of play, which is tomorrow unless given."""
        return {"timeZone": self.zone, "days": [{"date": date or self.tomorrow, "opens": opens, "closes": closes}]}


def event(name, entrants, **fields):
    """One of CreateDraw's events. An entrant is a name, or a pair of them."""
    entries = [{"players": [entrant] if isinstance(entrant, str) else entrant} for entrant in entrants]
    return {"name": name, "entrants": entries, **fields}


def organise(server, open_tab, entrants=FOUR, **fields):
    """The organiser's page of a new draw, and the draw's id."""
    reply = server.call(f"{DRAWS}/CreateDraw", fields if "events" in fields else {"entrants": entrants, **fields})
    draw_id = reply["draw"]["drawId"]
    return open_tab(f"{server.url}/draw/organise#id={draw_id}&token={reply['token']}"), draw_id


def get_draw(server, draw_id):
    return server.call(f"{DRAWS}/GetDraw", {"drawId": draw_id})["draw"]


def dialog(tab):
    """The topmost dialog."""
    return tab.get_by_role("dialog").last


def press(tab, label):
    tab.get_by_role("dialog").get_by_role("button", name=label, exact=True).click()


def save(tab, label):
    """Presses a dialog's button, and waits for the server to accept the change."""
    press(tab, label)
    expect(tab.get_by_role("dialog")).to_have_count(0)


def report(tab, match, winner, score=""):
    tab.click(f"#match-{match}")
    tab.get_by_role("dialog").get_by_text(winner, exact=True).click()
    tab.get_by_role("textbox", name="Score").fill(score)
    tab.keyboard.press("Enter")


def read_link(tab, link):
    expect(tab.locator(link)).to_have_value(re.compile("^http"))
    return tab.input_value(link)


def court_links(organiser, *links, court=1):
    organiser.click(f"#court-{court}-links")
    urls = [read_link(organiser, link) for link in links]
    press(organiser, "Cancel")
    return urls


def score(court, side, points):
    for _ in range(points):
        court.click(f"#point-{side}")
