"""Minesweeper sessions and races."""

from client import Client, Json

SMALL: Json = {"width": 9, "height": 9, "mines": 20}


def moves(*made: tuple[str, int, int]) -> Json:
    return {"moves": [{"kind": f"MOVE_KIND_{it}", "x": x, "y": y} for it, x, y in made]}


def start(client: Client, settings: Json, token: str = "") -> tuple[Json, str]:
    made = client.create("minesweeper/CreateSession", settings, token)
    return {"sessionId": made["session"]["sessionId"]}, made["token"]


def sessions(client: Client) -> None:
    session, token = start(client, {"layout": ["*...", "....", "..*."]})
    played: list[tuple[str, Json]] = [
        ("Reveal", {"x": 1, "y": 0}),
        ("Reveal", {"x": 1, "y": 0}),
        ("SetFlag", {"x": 0, "y": 0, "flagged": True}),
        ("Chord", {"x": 1, "y": 0}),
        ("SetFlag", {"x": 0, "y": 0, "flagged": False}),
    ]
    for method, fields in played:
        client.command(f"minesweeper/{method}", token, session | fields)
    client.call("minesweeper/GetHint", token, session)
    client.command("minesweeper/Reveal", token, session | {"x": 2, "y": 2})

    # The same board again.
    last = session["sessionId"]
    again, own = start(client, {"boardOf": last, "previousSessionId": last}, token)
    batch = moves(("FLAG", 3, 2), ("UNFLAG", 3, 2), ("FLAG", 0, 0), ("CHORD", 1, 0))
    client.command("minesweeper/MakeMoves", own, again | batch)
    client.keep("minesweeper/GetSession", token, session)

    expert = {"preset": "PRESET_EXPERT", "firstMove": "FIRST_MOVE_NO_GUESS"}
    session, token = start(client, expert)
    # The flag is passed over, since its cell is open by then.
    batch = moves(("REVEAL", 9, 9), ("FLAG", 9, 8))
    client.command("minesweeper/MakeMoves", token, session | batch)
    client.leave_open("minesweeper/Reveal", token, session | {"x": 0, "y": 0})


class Race:
    def __init__(
        self, client: Client, names: list[str], token: str = "", **settings: object
    ) -> None:
        self.client = client
        made = client.create("minesweeper/CreateRace", SMALL | settings, token)
        self.id: Json = {"raceId": made["race"]["raceId"]}
        self.host: str = made["token"]
        self.invite: str = made["inviteToken"]
        self.players: list[tuple[Json, str]] = []
        for name in names:
            request = self.id | {"name": name}
            joined = client.create("minesweeper/JoinRace", request, self.invite)
            session = {"sessionId": joined["session"]["sessionId"]}
            self.players.append((session, joined["token"]))

    def command(self, method: str, **fields: object) -> None:
        self.client.command(f"minesweeper/{method}", self.host, self.id | fields)

    def move(self, player: int, method: str, fields: Json) -> Json:
        session, token = self.players[player]
        return self.client.command(f"minesweeper/{method}", token, session | fields)

    def wait_until(self, state: str) -> None:
        self.client.wait(
            "minesweeper/GetRace",
            "",
            self.id,
            lambda it: it["race"]["state"] == f"RACE_STATE_{state}",
        )

    def keep(self) -> None:
        self.client.keep("minesweeper/GetRace", "", self.id)
        for session, token in self.players:
            self.client.keep("minesweeper/GetSession", token, session)

    def expect(self, race: Json) -> None:
        self.client.expect("minesweeper/GetRace", "", self.id, {"race": race})


def cleared(client: Client) -> None:
    """A race that everyone finishes: the first player's loss shows the second where the mine is."""
    cells = [(x, y) for x in range(3) for y in range(3) if (x, y) != (1, 1)]
    board = {"width": 3, "height": 3, "mines": 1, "firstMove": "FIRST_MOVE_SAFE"}
    while True:
        race = Race(client, ["Ann", "Ben"], "", **board)
        race.command("StartRace")
        reveals = moves(*(("REVEAL", x, y) for x, y in cells))
        if mine := race.move(0, "MakeMoves", reveals)["session"].get("exploded"):
            break
        # They cleared the board by luck.
        client.call("minesweeper/DeleteRace", race.host, race.id)
        client.forget(race.id["raceId"])
    race.move(1, "SetFlag", mine | {"flagged": True})
    race.move(1, "Chord", {"x": 1, "y": 1})
    race.keep()


def races(client: Client) -> None:
    ended = Race(client, ["Ann", "李娜"], timeLimitSeconds=600)
    ended.command("StartRace", countdownSeconds=1)
    ended.wait_until("RUNNING")
    ended.move(1, "Reveal", {"x": 0, "y": 0})
    ended.command("EndRace")
    rematch = Race(
        client,
        ["Ann"],
        ended.host,
        previousRaceId=ended.id["raceId"],
        inviteToken=ended.invite,
    )
    ended.keep()
    rematch.keep()
    client.leave_open("minesweeper/JoinRace", ended.invite, rematch.id | {"name": "Jo"})

    timed = Race(client, ["Ann"], timeLimitSeconds=1)
    timed.command("StartRace")
    timed.wait_until("OVER")
    timed.keep()


def play(client: Client) -> None:
    sessions(client)
    cleared(client)
    races(client)
