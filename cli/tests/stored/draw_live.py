"""Draws whose matches are scored live, and their tennis matches."""

from client import Client, from_now
from organiser import NAMES, Organiser, event


def doubles(client: Client) -> None:
    pairs = [{"players": NAMES[n : n + 2]} for n in range(0, 8, 2)]
    final = {"roundName": "Final", "tennisFormat": "SET3-S:6/TB7"}
    settings = event("SINGLE_ELIMINATION", 4, name="Doubles", roundFormats=[final])
    draw = Organiser(
        client,
        "Live",
        events=[settings | {"entrants": pairs}],
        tennisFormat="SET1-S:6/TB7",
        courts=["One", "Two"],
        startTime=from_now(-60),
        timeZone="Asia/Tokyo",
    )
    first, second = draw.scorer(1), draw.scorer(2)
    draw.settle()
    # The matches in play keep the format that they were called with.
    draw.do("UpdateEvent", tennisFormat="fast4")
    expected = draw.wait_for(1, bool)["plannedEndTime"]
    first.command("SetScore", score="5-1", game="40-0")
    draw.wait_for(1, lambda it: it["plannedEndTime"] != expected)
    second.command("ScorePoint", side=2)

    draw.do("PostNotice", text="Covers on")
    draw.do("SuspendPlay", until=from_now(3600), reason="Rain")
    second.wait(lambda it: "suspension" in it and "notices" in it)
    second.command("ScorePoint", side=2)
    draw.snapshot()
    draw.do("ResumePlay")
    second.wait(lambda it: "suspension" not in it)

    first.command("ScorePoint", side=1)
    draw.wait_for(1, lambda it: "winnerSeed" in it)
    second.command("SetScore", score="2-3")
    draw.do("WithdrawEntrant", seed=2)
    draw.wait_for(2, lambda it: "score" in it)
    last = draw.scorer(3)
    last.command("ScorePoint", side=1)
    draw.do("ReportResult", match=3, score="6-1 6-1")
    last.wait(lambda it: "overruled" in it)
    draw.snapshot()
    for scorer in [first, second, last]:
        scorer.keep()


def counted(client: Client) -> None:
    """An Americano on the pad, with a tie."""
    events = [event("AMERICANO", 4, pointsPerMatch=4, scoredLive=True)]
    draw = Organiser(client, "Counted", events=events, courts=["One"])
    first = draw.scorer(1)
    points = [{"kind": "STEP_KIND_POINT", "side": side} for side in [1, 2, 2, 1]]
    first.do("RecordSteps", steps=points, chair="pad")
    draw.scorer(2)
    draw.do("RevokeCourtToken", court="One")
    second = draw.scorer(2)
    for scorer in [first, second]:
        scorer.wait(lambda it: "tokenReissues" in it)
    draw.do("RenamePerson", person="Ann", name="Annika")
    for scorer in [first, second]:
        scorer.wait(lambda it: "Annika" in it["players"])
    first.keep()
    second.command("ScorePoint", side=2)
    draw.snapshot()
    client.leave_open("tennis/ScorePoint", second.token, second.id | {"side": 1})


def play(client: Client) -> None:
    doubles(client)
    counted(client)
