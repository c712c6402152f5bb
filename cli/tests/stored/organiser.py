"""Runs one draw, as its organiser and its scorers."""

from collections.abc import Callable

from client import Client, Json

NAMES = ["Ann", "Ben", "Cleo", "Dev", "Élise", "Fay", "Gus", "李娜", "Ida", "Jo"]


def entrants(count: int) -> list[Json]:
    return [{"players": [name]} for name in NAMES[:count]]


def event(kind: str, count: int, **settings: object) -> Json:
    return {"format": f"DRAW_FORMAT_{kind}", "entrants": entrants(count)} | settings


class Organiser:
    def __init__(self, client: Client, name: str, **settings: object) -> None:
        self.client = client
        made = client.create("draw/CreateDraw", {"name": name} | settings)
        self.id: Json = {"drawId": made["draw"]["drawId"]}
        self.token: str = made["token"]

    def do(self, method: str, **fields: object) -> Json:
        """Notes nothing."""
        return self.client.call(f"draw/{method}", self.token, self.id | fields)

    def command(self, method: str, **fields: object) -> None:
        """Notes what it changed. Not for one that may wait for the coordinator, whose repeat may not."""
        request = self.id | fields | {"changesOnly": True}
        self.client.command(f"draw/{method}", self.token, request)

    def keep(self, method: str = "GetDraw", **fields: object) -> Json:
        """Notes a read of a draw that is at rest for good."""
        return self.client.keep(f"draw/{method}", self.token, self.id | fields)

    def snapshot(self) -> None:
        """Notes the whole draw at this version, by a command that changes nothing."""
        request = self.id | {"paused": self.wait().get("paused", False)}
        self.client.command("draw/SetPaused", self.token, request)

    def delete(self) -> None:
        self.do("DeleteDraw")
        self.client.forget(self.id["drawId"])

    def leave_open(
        self, method: str, draw: Json | None = None, **fields: object
    ) -> None:
        reply = {"draw": draw} if draw else None
        self.client.leave_open(f"draw/{method}", self.token, self.id | fields, reply)

    def expect(self, draw: Json) -> None:
        self.client.expect("draw/GetDraw", self.token, self.id, {"draw": draw})

    def wait(self, done: Callable[[Json], object] = bool) -> Json:
        draw: Json = self.client.wait(
            "draw/GetDraw", self.token, self.id, lambda it: done(it["draw"])
        )["draw"]
        return draw

    def wait_for(self, number: int, done: Callable[[Json], object]) -> Json:
        """Waits for something in one match, and gives that match."""

        def find(draw: Json) -> Json:
            matches: list[Json] = draw["matches"]
            return next(it for it in matches if it["number"] == number)

        return find(self.wait(lambda draw: done(find(draw))))

    def open_matches(self) -> list[Json]:
        states = {"MATCH_STATE_READY", "MATCH_STATE_PLAYING"}
        return [it for it in self.wait()["matches"] if it["state"] in states]

    def play(self, *scores: str, limit: int = 100) -> None:
        """Reports the scores in turn, over and over, until no match is left or `limit` have one."""
        for played in range(limit):
            if not (matches := self.open_matches()):
                return
            score = scores[played % len(scores)]
            self.do("ReportResult", match=matches[0]["number"], score=score)

    def settle(self) -> None:
        """Waits until no change is pending, and each match in play has its tennis match."""

        def is_settled(draw: Json) -> bool:
            playing = (m for m in draw["matches"] if m["state"].endswith("PLAYING"))
            has_live = all("tennisMatchId" in it for it in playing)
            return has_live and "changePending" not in draw

        self.wait(is_settled)

    def scorer(self, number: int) -> "Scorer":
        return Scorer(
            self.client, self.wait_for(number, lambda it: "scorerToken" in it)
        )


class Scorer:
    def __init__(self, client: Client, match: Json) -> None:
        self.client = client
        self.id: Json = {"matchId": match["tennisMatchId"]}
        self.token: str = match["scorerToken"]

    def do(self, method: str, **fields: object) -> None:
        self.client.call(f"tennis/{method}", self.token, self.id | fields)

    def command(self, method: str, **fields: object) -> None:
        self.client.command(f"tennis/{method}", self.token, self.id | fields)

    def wait(self, done: Callable[[Json], object]) -> None:
        self.client.wait(
            "tennis/GetScoreboard", "", self.id, lambda it: done(it["scoreboard"])
        )

    def keep(self) -> None:
        """Notes a match that is over, but for what a later coordinator may relabel."""
        reply = self.client.call("tennis/GetScorecard", "", self.id)
        for field in ["version", "title"]:
            del reply["scorecard"]["scoreboard"][field]
        self.client.note("tennis/GetScorecard", "", self.id, reply)
