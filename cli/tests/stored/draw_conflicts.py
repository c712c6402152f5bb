"""Draws that fell out of step with their tennis matches.

These put files back as they were, so they are played before any other game.
"""

import sqlite3
from contextlib import closing

from client import Client
from organiser import NAMES, Organiser


def live(client: Client, name: str, count: int, courts: list[str]) -> Organiser:
    draw = Organiser(
        client, name, entrants=NAMES[:count], tennisFormat="game", courts=courts
    )
    draw.settle()
    return draw


def await_conflict(draw: Organiser, number: int, conflict: str) -> None:
    draw.wait_for(number, lambda it: it.get("conflict") == f"CONFLICT_{conflict}")


def tennis_ahead(client: Client) -> None:
    server, draw = client.server, live(client, "Draw restored", 4, ["One"])
    backup = server.file("draw").read_bytes()
    server.start()
    first = draw.scorer(1)
    first.do("ScorePoint", side=1)
    draw.do("ReportResult", match=1, winnerSide=1)
    first.wait(lambda it: "overruled" in it)
    draw.scorer(2).do("ScorePoint", side=2)
    server.file("draw").write_bytes(backup)
    server.start()
    await_conflict(draw, 1, "TENNIS_AHEAD")
    draw.wait_for(2, lambda it: "strayTennisMatchId" in it)
    draw.snapshot()
    draw.do("ReportResult", match=2, winnerSide=2)
    draw.snapshot()


def tennis_behind(client: Client) -> None:
    server, draw = client.server, live(client, "Tennis restored", 2, [])
    backup = server.file("tennis").read_bytes()
    server.start()
    draw.scorer(1).do("EndMatch", winner=1, reason="END_REASON_WALKOVER")
    draw.wait(lambda it: "finished" in it)
    server.file("tennis").write_bytes(backup)
    server.start()
    await_conflict(draw, 1, "TENNIS_BEHIND")
    draw.snapshot()


def tennis_damaged(client: Client) -> None:
    """The damage is repaired afterwards, so that the store is whole."""
    server, draw = client.server, live(client, "Tennis damaged", 2, [])
    match = draw.scorer(1).id["matchId"]
    file = server.file("tennis")
    backup = file.read_bytes()
    with closing(sqlite3.connect(file)) as store, store:
        store.execute(
            "UPDATE entries SET entry = x'0000000000' WHERE game = ?", [match]
        )
    server.start()
    await_conflict(draw, 1, "TENNIS_DAMAGED")
    draw.snapshot()
    server.file("tennis").write_bytes(backup)
    server.start()
    draw.wait_for(1, lambda it: "conflict" not in it)


def points_come_first(client: Client) -> None:
    """A mend, a correction and an undo, each refused for a point that the draw had not heard of."""
    mended = live(client, "Mend refused", 2, [])
    corrected = live(client, "Correction refused", 4, [])
    corrected.do("ReportResult", match=1, winnerSide=1)
    second = corrected.scorer(2)
    second.do("EndMatch", winner=1, reason="END_REASON_DEFAULTED")
    scorers = [mended.scorer(1), corrected.scorer(3)]
    corrected.settle()

    client.server.start(coordinator=False)
    mended.do("ReplaceEntrant", seed=1, players=["Jo"])
    corrected.do("ReportResult", match=1, winnerSide=2)
    corrected.snapshot()
    for scorer in scorers:
        scorer.do("ScorePoint", side=1)
    client.server.start()
    mended.wait(lambda it: "entrantsRefused" in it)
    mended.snapshot()
    await_conflict(corrected, 1, "CORRECTION_REFUSED")
    second.do("UndoPoint")
    await_conflict(corrected, 2, "RESULT_UNDONE")
    corrected.snapshot()


def play(client: Client) -> None:
    tennis_ahead(client)
    tennis_behind(client)
    tennis_damaged(client)
    points_come_first(client)
