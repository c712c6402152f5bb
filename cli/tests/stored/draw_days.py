"""What an organiser does in any format: the order of play, mends, and players' own results."""

from client import Client, Json, from_now
from organiser import NAMES, Organiser, event


def at(clock: str, day: int = 13) -> str:
    """In Tokyo, whose clocks do not change, so that no later list of time zones moves them."""
    return f"2099-06-{day}T{clock}:00+09:00"


def period(start: str, end: str) -> Json:
    return {"startTime": at(start), "endTime": at(end)}


def order_of_play(client: Client) -> None:
    final = {"roundName": "Final", "matchMinutes": 90}
    singles = event("SINGLE_ELIMINATION", 4, name="Singles", matchMinutes=75)
    pairs: list[Json] = [{"players": NAMES[n : n + 2]} for n in range(0, 6, 2)]
    pairs[2]["name"] = "The Lobsters"
    doubles = event("ROUND_ROBIN", 3, name="Doubles") | {"entrants": pairs}
    away = {"notBefore": at("10:00"), "unavailable": [period("12:00", "13:00")]}
    draw = Organiser(
        client,
        "Club weekend",
        events=[singles | {"roundFormats": [final]}, doubles],
        courts=["Centre", "Two"],
        restMinutes=20,
        timeZone="Asia/Tokyo",
        days=[
            {"date": "2099-06-13", "opens": "09:00", "closes": "18:00"},
            {"date": "2099-06-14", "opens": "10:00", "closes": "16:00"},
        ],
        people=[{"name": "Ann"} | away, {"name": "Ben", "notBefore": at("09:30")}],
    )
    draw.snapshot()
    draw.do("SetAvailability", court="Two", unavailable=[period("15:00", "16:00")])
    draw.do("SetAvailability", person="Ben")
    draw.do("AddEvent", event=event("SINGLE_ELIMINATION", 2, name="Veterans"))
    draw.do("AddEvent", event=event("SINGLE_ELIMINATION", 2, name="Juniors"))
    draw.do("RemoveEvent", event=3)
    draw.do("RenamePerson", person="Ann", name="Annika")
    draw.do("ScheduleMatch", match=3, court="Centre", time=at("14:00", 14), pinned=True)
    draw.do("ScheduleMatch", match=4, court="Two", time=at("19:00"), force=True)
    draw.do("ScheduleMatch", match=5, notBefore=at("11:00"))
    draw.do("Replan")
    draw.do("ScheduleMatch", match=6, time=at("10:30", 14))
    draw.do("HoldMatch", match=2, held=True)
    for text in ["Lunch is at noon", "The car park is full"]:
        draw.do("PostNotice", text=text)
    draw.command("SuspendPlay", until=at("11:00"), reason="Rain")
    draw.do("RemoveNotice", notice=1)
    draw.do("ResumePlay")
    draw.snapshot()
    kept = ["plannedTime", "plannedCourt"]
    pins = [
        {key: it[key] for key in kept if "pinned" in it}
        for it in draw.wait()["matches"]
    ]
    draw.leave_open("Replan", {"matches": pins})


def mends(client: Client) -> None:
    draw = Organiser(client, "Mended", events=[event("SINGLE_ELIMINATION", 6)])
    draw.do("SwapEntrants", seed=5, otherSeed=6)
    draw.do("AddEntrant", players=["Gus"])
    draw.do("RemoveEntrant", seed=7)
    draw.do("SwapEntrants", seed=3, byeMatch=1)
    draw.do("ReplaceEntrant", seed=2, players=["Ida"])
    draw.do("ReportResult", match=1, winnerSeed=1)
    draw.do("ReportResult", match=2, winnerSeed=4)
    draw.do("ReplaceEntrant", seed=1, players=["Jo"])
    draw.do("ReplaceEntrant", seed=4, luckyLoser=3)
    draw.snapshot()
    draw.do("WithdrawEntrant", seed=1, reinstate=True)
    draw.play("6-1 6-1")
    draw.do("ClearResult", match=6, cascade=True)
    draw.keep()
    draw.leave_open("WithdrawEntrant", seed=4, reinstate=True, cascade=True)


def players_results(client: Client) -> None:
    draw = Organiser(
        client,
        "Own results",
        events=[event("ROUND_ROBIN", 4)],
        courts=["One"],
        playerResults={"allowed": True, "confirmMinutes": 45},
    )
    draw.do("AddEntrant", players=["Jo"])
    draw.do("RemoveEntrant", seed=5)
    draw.do("RevokePlayerToken", person="Ben")
    draw.do("RenamePerson", person="Cleo", name="Clio")
    tokens = {
        it["person"]: it["token"] for it in draw.keep("ListPlayerTokens")["tokens"]
    }

    def answer(method: str, match: Json, side: int, **fields: object) -> None:
        token = tokens[match["slots"][side - 1]["name"]]
        request = draw.id | {"match": match["number"]} | fields
        client.command(f"draw/{method}", token, request)

    first, second, third, *_ = draw.open_matches()
    answer("SubmitScore", first, 1, score="6-4 6-4")
    answer("ConfirmScore", first, 2)
    answer("SubmitScore", second, 2, score="46 36")
    answer("DisputeScore", second, 1, reason="It was 4-6 6-3, and then it got dark")
    answer("SubmitScore", third, 1, winnerSide=1, walkover=True)
    answer("SubmitScore", third, 2, score="2-6 2-6")
    draw.keep()
    client.keep("draw/GetPlayer", tokens["Clio"], draw.id)
    request = draw.id | {"match": second["number"]}
    token, confirmed = tokens[second["slots"][0]["name"]], {"match": {"court": "One"}}
    client.leave_open("draw/ConfirmScore", token, request, confirmed)


def a_shower(client: Client) -> None:
    """A suspension that its alarm has ended."""
    draw = Organiser(client, "Shower", entrants=NAMES[:2], courts=["One"])
    draw.command("SuspendPlay", until=from_now(3))
    draw.wait(lambda it: "suspension" not in it)
    draw.keep()


def a_long_stop(client: Client) -> None:
    """The match in play has been given the time of a suspension, and must not get it twice."""
    draw = Organiser(
        client, "Long stop", entrants=NAMES[:2], courts=["One"], startTime=from_now(-60)
    )
    match = draw.do("SuspendPlay", until=at("11:00"))["draw"]["matches"][0]
    assert match["state"] == "MATCH_STATE_PLAYING"
    same_end = {"matches": [{"plannedEndTime": match["plannedEndTime"]}]}
    draw.leave_open("PostNotice", same_end, text="Still raining")


def play(client: Client) -> None:
    order_of_play(client)
    mends(client)
    players_results(client)
    a_shower(client)
    a_long_stop(client)
