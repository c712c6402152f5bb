"""Mends that are left waiting for the coordinator, so that the later release has to make them.

No reply shows what a waiting mend is. So each is also made in a twin with no live matches, where it
need not wait, and the draw must come to have the twin's entrants in the twin's places.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from client import Client, Json
from organiser import NAMES, Organiser, entrants, event

Move = tuple[str, Json]

# Match 2 is 4 v 5. The others have byes, so 2 v 3 is in play too.
FIVE: Json = {"events": [event("SINGLE_ELIMINATION", 5)]}
FOUR_WINS: Move = ("ReportResult", {"match": 2, "winnerSeed": 4})
LOTS: Json = {"seeded": 2, "randomSeed": 5}


@dataclass
class Case:
    settings: Json
    mend: Move
    before: list[Move] = field(default_factory=list)


CASES = [
    Case({"entrants": NAMES[:2]}, ("SetEntrants", {"entrants": NAMES[:6]} | LOTS)),
    Case(
        {"events": [event("SINGLE_ELIMINATION", 2)]},
        ("SetEntrants", {"entries": entrants(6), "placement": "PLACEMENT_ITF"} | LOTS),
    ),
    Case(FIVE, ("AddEntrant", {"players": ["Jo"], "match": 3})),
    Case(FIVE, ("ReplaceEntrant", {"seed": 4, "players": ["Jo"]})),
    Case(FIVE, ("ReplaceEntrant", {"seed": 2, "luckyLoser": 5}), [FOUR_WINS]),
    Case(
        FIVE,
        ("WithdrawEntrant", {"seed": 4, "reinstate": True}),
        [FOUR_WINS, ("ReplaceEntrant", {"seed": 4, "players": ["Jo"]})],
    ),
    Case(FIVE, ("SwapEntrants", {"seed": 4, "otherSeed": 2})),
    Case(FIVE, ("SwapEntrants", {"seed": 4, "byeMatch": 1})),
    Case(FIVE, ("RemoveEntrant", {"seed": 4})),
    Case(
        {"events": [event("SINGLE_ELIMINATION", 2, name=it) for it in "AB"]},
        ("RemoveEvent", {"event": 1}),
    ),
    Case(
        {
            "events": [
                event("SINGLE_ELIMINATION", 4, consolation="CONSOLATION_FIRST_MATCH")
            ]
        },
        ("DeclineConsolation", {"seed": 4}),
        [("ReportResult", {"match": it, "winnerSide": 1}) for it in [1, 2]],
    ),
    Case(
        {"events": [event("SWISS", 4)]},
        ("SitOut", {"seed": 1, "round": 1, "undo": True}),
        [("SitOut", {"seed": 1, "round": 1})],
    ),
]


def places(draw: Json) -> Json:
    """Who is where. A Swiss has only its count of matches, since a later release may pair otherwise."""
    is_swiss = draw["format"] == "DRAW_FORMAT_SWISS"

    def slots(match: Json) -> Json:
        kept = [{key: it.get(key) for key in ["seed", "name"]} for it in match["slots"]]
        return {} if is_swiss else {"number": match["number"], "slots": kept}

    keys = ["seed", "name", "withdrawn", "declinedConsolation", "absentRounds"]
    return {
        "changePending": None,
        "entrantsRefused": None,
        "matches": [slots(it) for it in draw["matches"]],
        "standings": [{key: it.get(key) for key in keys} for it in draw["standings"]],
    }


def play(client: Client) -> None:
    """Leaves the server running without its coordinator."""
    draws = []
    for case in CASES:
        name = f"Waiting for {case.mend[0]}"
        twin = Organiser(client, name, **case.settings)
        draw = Organiser(client, name, tennisFormat="game", **case.settings)
        draw.settle()
        for method, fields in case.before:
            twin.do(method, **fields)
            draw.do(method, **fields)
            draw.settle()
        draw.expect(places(twin.do(case.mend[0], **case.mend[1])["draw"]))
        twin.delete()
        draws.append(draw)

    def ask(draw: Organiser, case: Case) -> None:
        assert draw.do(case.mend[0], **case.mend[1])["draw"].get("changePending"), case

    deleted = Organiser(client, "Deleted", entrants=NAMES[:2], tennisFormat="game")
    deleted.settle()

    client.server.start(coordinator=False)
    deleted.delete()
    # Each call waits for three seconds.
    with ThreadPoolExecutor(len(CASES)) as pool:
        list(pool.map(ask, draws, CASES))
