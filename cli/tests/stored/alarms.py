"""Games that are left with an alarm set, which the later release finds overdue.

What is expected of each holds however late that is, and stays true once it has come about.
"""

import time

from client import Client, from_now
from minesweeper import Race
from organiser import NAMES, Organiser
from poker import Table

# Long enough to set them all and stop the server, and short enough for a test to wait for.
SECONDS = 5


def draws(client: Client) -> None:
    """These are due in a minute, which is the least that can be asked for."""
    results = {"allowed": True, "confirmMinutes": 1}
    draw = Organiser(client, "Unanswered", entrants=NAMES[:2], playerResults=results)
    token = draw.do("ListPlayerTokens")["tokens"][0]["token"]
    client.command("draw/SubmitScore", token, draw.id | {"match": 1, "score": "6-3"})
    draw.expect({"champion": "Ann", "matches": [{"score": "6-3", "submission": None}]})

    draw = Organiser(client, "Rest", entrants=NAMES[:3], courts=["One"], restMinutes=1)
    draw.command("ReportResult", match=2, winnerSide=1)
    draw.expect({"courts": [{"match": 3}]})


def play(client: Client) -> None:
    """Stops the server."""
    players, stakes = ["Ann", "Ben"], {"bigBlind": 10}
    schedule = {"levelSeconds": SECONDS, "laterLevels": [{"bigBlind": 30}]}
    turn = Table(client, players, stakes=stakes, turnSeconds=SECONDS)
    level = Table(client, players, stakes=stakes, tournament=schedule)
    deal = Table(client, players, stakes=stakes, nextHandSeconds=SECONDS)
    counting = Race(client, players, timeLimitSeconds=1)
    running = Race(client, players, timeLimitSeconds=SECONDS)
    rain = Organiser(client, "Rain", entrants=NAMES[:2], courts=["One"])
    draws(client)

    deadline = time.monotonic() + SECONDS
    for table in [turn, level, deal]:
        table.command("DealHand")
    deal.act("fold")
    counting.command("StartRace", countdownSeconds=SECONDS)
    running.command("StartRace")
    rain.command("SuspendPlay", until=from_now(SECONDS))
    client.server.stop()
    assert time.monotonic() < deadline, "an alarm may have rung: write the store again"

    level.expect({"tournament": {"level": 2}, "stakes": {"bigBlind": 30}})
    deal.expect({"hand": {"number": 2}})
    turn.expect({"hand": {"state": "HAND_STATE_UNCONTESTED"}})
    for race in [counting, running]:
        race.expect({"ending": "RACE_ENDING_TIME_LIMIT"})
    rain.expect({"suspension": None})
