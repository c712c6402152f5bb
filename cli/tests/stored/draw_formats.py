"""A draw in each format, with its results entered by hand."""

from client import Client
from organiser import NAMES, Organiser, entrants, event

SCORES = ["6-4 6-2", "3-6 6-7(5)", "6-4 3-6 10-8"]


def single_elimination(client: Client) -> None:
    options = {"seeded": 4, "placement": "PLACEMENT_ITF", "thirdPlace": True}
    events = [event("SINGLE_ELIMINATION", 7) | options]
    draw = Organiser(client, "Knockout", events=events, randomSeed=7)
    first, second, third = (it["number"] for it in draw.open_matches())
    draw.command("ReportResult", match=first, winnerSide=2, score="6/4, 3/2 ret.")
    draw.command("ReportResult", match=second, winnerSide=1, walkover=True)
    draw.command("ReportResult", match=third, winnerSide=1, score="a close one")
    draw.play(*SCORES)
    draw.keep()


def double_elimination(client: Client) -> None:
    kind = "DRAW_FORMAT_DOUBLE_ELIMINATION"
    draw = Organiser(client, "Two lives", entrants=NAMES[:3], format=kind, paused=True)
    draw.command("SetEntrants", entrants=NAMES[:4], seeded=2, randomSeed=3)
    draw.do("AddCourt", court="One")
    draw.command("SetPaused", paused=False)
    draw.do("RenameEntrant", seed=4, name="Zoë")
    draw.do("RevokeCourtToken", court="One")
    draw.play("21-15", limit=5)
    # The unbeaten finalist loses, which adds the second final.
    draw.play("15-21", limit=1)
    draw.keep()
    draw.leave_open("ReportResult", match=7, winnerSide=1)


def round_robin(client: Client) -> None:
    names = ["SET_PERCENTAGE", "GAME_PERCENTAGE", "HEAD_TO_HEAD"]
    events = [event("ROUND_ROBIN", 3, tieBreaks=[f"TIE_BREAK_{it}" for it in names])]
    draw = Organiser(client, "Dead heat", events=events)
    for match in draw.open_matches():
        one, other = (slot["seed"] for slot in match["slots"])
        winner = one if other == one % 3 + 1 else other
        draw.do("ReportResult", match=match["number"], winnerSeed=winner, score="6-3")
    draw.command("SettleTie", seeds=[3, 1, 2])
    draw.do("AddEntrant", players=["Dev"])
    draw.do("ReportResult", match=4, bothAbsent=True)
    draw.do("WithdrawEntrant", seed=4)
    draw.keep()


def short_sets(client: Client) -> None:
    """A table completes a retirement by the format that its score was held to."""
    events = [event("ROUND_ROBIN", 3, tennisFormat="fast4")]
    draw = Organiser(client, "Short sets", events=events, paused=True)
    draw.do("ReportResult", match=1, winnerSide=1, score="2-1 ret.")
    draw.snapshot()


def groups(client: Client) -> None:
    points = {"win": 5, "tie": 3, "set": 2, "played": 1}
    options = {"groups": 2, "qualifiers": 2, "thirdPlace": True, "leaguePoints": points}
    draw = Organiser(client, "Groups", events=[event("GROUPS", 6) | options])
    draw.do("SwapEntrants", seed=5, otherSeed=6)
    draw.play("6-4 4-6", "6-0 6-1", "6-4 6-3", "2-6 3-6", "7-5 7-5", "6-2 6-2", limit=6)
    table = draw.wait()["standings"]
    through = next(it["seed"] for it in table if it.get("qualified"))
    lucky = next(it["seed"] for it in table if not it.get("qualified"))
    draw.do("ReplaceEntrant", seed=through, luckyLoser=lucky)
    draw.play(*SCORES)
    draw.keep()


def box_league(client: Client) -> None:
    boxes = [it | {"group": 1 + n % 2} for n, it in enumerate(entrants(6))]
    league = event("GROUPS", 6, deadline="2099-03-31T23:00:00Z") | {"entrants": boxes}
    draw = Organiser(client, "Boxes", events=[league])
    draw.play("6-0 6-1", "6-4 6-3", "2-6 3-6", "7-5 7-5")
    draw.keep()
    draw.keep("GetNextCycle", force=True)


def consolation(client: Client) -> None:
    events = [event("SINGLE_ELIMINATION", 7, consolation="CONSOLATION_FIRST_MATCH")]
    draw = Organiser(client, "Plate", events=events)
    draw.do("DeclineConsolation", seed=5)
    draw.play(*SCORES)
    draw.keep()


def swiss(client: Client) -> None:
    events = [event("SWISS", 5, seeded=2)]
    draw = Organiser(client, "Swiss", events=events, randomSeed=11)
    draw.do("SitOut", seed=2, round=2)
    draw.play("1-0", "1-1", limit=2)
    draw.do("AddEntrant", players=["Fay"])
    draw.command("UpdateEvent", rounds=4)
    draw.play("0-1", "1-0", limit=3)
    draw.keep()
    draw.leave_open("ReportResult", match=draw.open_matches()[0]["number"], score="1-0")


def americano(client: Client) -> None:
    options = {"pointsPerMatch": 16, "sitOutCredit": "SIT_OUT_CREDIT_HALF"}
    events = [event("AMERICANO", 5) | options]
    draw = Organiser(client, "Americano", events=events, courts=["One"])
    draw.play("10", "8-8", limit=2)
    draw.do("WithdrawEntrant", seed=1)
    draw.play("5-11", limit=1)
    draw.keep()

    pools = [it | {"pool": 1 + n % 2} for n, it in enumerate(entrants(6))]
    mixed = event("AMERICANO", 6, partners="PARTNERS_MIXED", rounds=3, courts=1)
    mixed |= {"entrants": pools, "sitOutCredit": "SIT_OUT_CREDIT_AVERAGE"}
    draw = Organiser(client, "Mixed Americano", events=[mixed])
    draw.play("15", "7", "13")
    draw.keep()


def mexicano(client: Client) -> None:
    draw = Organiser(client, "Mexicano", events=[event("MEXICANO", 4, rounds=3)])
    draw.play("15", "10", limit=2)
    draw.keep()
    draw.leave_open("ReportResult", match=3, score="14")

    teams = [{"players": NAMES[n : n + 2]} for n in range(0, 8, 2)]
    fixed = event("MEXICANO", 4, partners="PARTNERS_FIXED", rounds=2, timed=True)
    fixed |= {"entrants": teams, "matchMinutes": 12}
    draw = Organiser(client, "Team Mexicano", events=[fixed])
    draw.play("17-12", "9-20", "14-14")
    draw.keep()


def not_begun(client: Client) -> None:
    """Choices that show only when an event is made again."""
    draw = Organiser(client, "Three groups", events=[event("GROUPS", 6, groups=3)])
    draw.leave_open("SetEntrants", {"events": [{"groups": 3}]}, entries=entrants(7))

    draw = Organiser(client, "Two rounds", events=[event("SWISS", 4, rounds=2)])
    draw.leave_open("AddEntrant", {"events": [{"rounds": 2}]}, players=["Jo"])

    events = [event("MEXICANO", 8, seeded=0)]
    draw = Organiser(client, "By lot", events=events, randomSeed=2)
    matches = [{"slots": it["slots"]} for it in draw.open_matches()]
    draw.do("SitOut", seed=1)
    draw.leave_open("SitOut", {"matches": matches}, seed=1, undo=True)


def play(client: Client) -> None:
    single_elimination(client)
    double_elimination(client)
    round_robin(client)
    short_sets(client)
    groups(client)
    box_league(client)
    consolation(client)
    swiss(client)
    americano(client)
    mexicano(client)
    not_begun(client)
