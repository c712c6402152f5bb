"""Tennis matches outside any draw, and a channel."""

import time

from client import Client, Json, from_now


def step(kind: str, **fields: object) -> Json:
    time.sleep(0.1)
    return {"kind": f"STEP_KIND_{kind}", "time": from_now(0)} | fields


def start(client: Client, **settings: object) -> tuple[Json, str]:
    made = client.create("tennis/CreateMatch", settings)
    return {"matchId": made["scoreboard"]["matchId"]}, made["token"]


def point_by_point(client: Client) -> None:
    players = ["Zoë", "Bob", "李娜", "Dan"]
    match, token = start(client, players=players, format="doubles")
    moves: list[tuple[str, Json]] = [
        ("SetServer", {"side": 2}),
        ("ScorePoint", {"side": 2, "kind": "POINT_KIND_ACE"}),
        ("SetScore", {"score": "6-4 3-2"}),
        ("RenamePlayer", {"player": "Bob", "name": "Robert"}),
        ("ScorePoint", {"side": 1}),
        ("EndMatch", {"winner": 2, "reason": "END_REASON_RETIRED"}),
        ("UndoPoint", {}),
    ]
    for method, fields in moves:
        client.command(f"tennis/{method}", token, match | fields)
    for method in ["GetScoreboard", "ListPoints", "GetStatistics"]:
        client.keep(f"tennis/{method}", "", match)
    client.leave_open("tennis/ScorePoint", token, match | {"side": 1})

    made = client.create("tennis/CreateChannel", {})
    channel = {"channelId": made["channel"]["channelId"]}
    client.command("tennis/SetChannelMatch", made["token"], channel | match)
    client.keep("tennis/GetChannel", "", channel)


def on_the_pad(client: Client) -> None:
    match, token = start(
        client,
        players=["Ann", "Ben", "Cleo", "Dev"],
        format="doubles",
        callStyle="CALL_STYLE_SHORT",
        serveChances=[0.7, 0.55],
    )
    steps = [
        step("SERVE", side=2, partner=2),
        step("POINT", side=1, pointKind="POINT_KIND_DOUBLE_FAULT"),
        step("POINT", side=2),
        step("UNDO"),
        step("SCORE", score="6-4 3-2", game="30-15", side=1),
        step("POINT", side=1, pointKind="POINT_KIND_WINNER"),
        # From a pad whose clock is wrong, and from one that sends no time.
        step("POINT", side=2, time="2001-01-01T00:00:00Z"),
        step("POINT", side=2, pointKind="POINT_KIND_ERROR", time=from_now(3600)),
        {"kind": "STEP_KIND_POINT", "side": 1},
    ]
    batches: list[Json] = [
        {"chair": "phone", "steps": steps},
        {"chair": "tablet", "takeOver": True},
        {"steps": [step("END", side=1, endReason="END_REASON_DEFAULTED")]},
    ]
    for batch in batches:
        client.command("tennis/RecordSteps", token, match | batch)
    for method in ["GetScorecard", "ListPoints", "GetStatistics"]:
        client.keep(f"tennis/{method}", "", match)
    undo = {"chair": "tablet", "steps": [{"kind": "STEP_KIND_UNDO"}]}
    client.leave_open("tennis/RecordSteps", token, match | undo)


def counting_points(client: Client) -> None:
    players = ["Ann", "Ben"]
    match, token = start(client, players=players, format="SET1-S:P24", points="11212")
    client.leave_open("tennis/ScorePoint", token, match | {"side": 1})

    match, token = start(client, players=players, format="SET1-S:T15P", points="121")
    steps = [step("POINT", side=2), step("TIME_UP")]
    client.command("tennis/RecordSteps", token, match | {"steps": steps})
    client.keep("tennis/GetScorecard", "", match)


def listed(client: Client) -> None:
    """Must make the last match that is finished."""
    match, _ = start(client, players=["Zoë", "Bob"], points="1111", title="Won")
    newest = {"filter": "MATCH_FILTER_FINISHED", "pageSize": 1}
    client.note("tennis/ListMatches", "", newest, {"matches": [match]})


def play(client: Client) -> None:
    point_by_point(client)
    on_the_pad(client)
    counting_points(client)
    listed(client)
