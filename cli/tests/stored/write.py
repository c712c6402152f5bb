"""Usage: write.py UMPIRE POSTGRES_URL FOLDER

Plays a game of each kind with the binary UMPIRE, and leaves in the new FOLDER what every later
release must open: the SQLite files, the same games as a PostgreSQL dump (made in the empty database
at POSTGRES_URL), and `calls.jsonl`, with calls that must get the same replies again.
"""

import json
import re
import secrets
import subprocess
import sys
import time
import urllib.request
from pathlib import Path
from typing import Any

Json = dict[str, Any]


class Client:
    """Makes calls, and notes those that can be made again."""

    def __init__(self, url: str) -> None:
        self.url = url
        self.calls: list[Json] = []

    def call(self, rpc: str, token: str, request: Json) -> Json:
        """`rpc` is a service and a method, such as `tennis/ScorePoint`."""
        service, method = rpc.split("/")
        path = f"/umpire.{service}.v1.{service.title()}Service/{method}"
        headers = {"content-type": "application/json"}
        if token:
            headers["authorization"] = f"Bearer {token}"
        body = json.dumps(request).encode()
        with urllib.request.urlopen(
            urllib.request.Request(self.url + path, body, headers)
        ) as reply:
            answer: Json = json.load(reply)
        return answer

    def keep(self, rpc: str, token: str, request: Json) -> Json:
        reply = self.call(rpc, token, request)
        self.calls.append(
            {"rpc": rpc, "token": token, "request": request, "reply": reply}
        )
        return reply

    def create(self, rpc: str, request: Json, token: str = "") -> Json:
        return self.keep(rpc, token, request | {"token": secrets.token_urlsafe(18)})

    def command(self, rpc: str, token: str, request: Json) -> Json:
        return self.keep(rpc, token, request | {"requestId": str(len(self.calls))})

    def leave_open(self, rpc: str, token: str, request: Json) -> None:
        """Notes a move that is not made now, and that must be accepted later."""
        self.calls.append({"rpc": rpc, "token": token, "request": request, "reply": {}})


def tennis(client: Client) -> None:
    players = ["Zoë", "Bob", "李娜", "Dan"]
    made = client.create(
        "tennis/CreateMatch", {"players": players, "format": "doubles"}
    )
    match, token = {"matchId": made["scoreboard"]["matchId"]}, made["token"]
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

    made = client.create("tennis/CreateChannel", {})
    channel = {"channelId": made["channel"]["channelId"]}
    client.command("tennis/SetChannelMatch", made["token"], channel | match)
    client.keep("tennis/GetChannel", "", channel)

    client.create(
        "tennis/CreateMatch", {"players": players[:2], "points": "1111", "title": "Won"}
    )
    client.keep("tennis/ListMatches", "", {"filter": "MATCH_FILTER_FINISHED"})
    client.leave_open("tennis/ScorePoint", token, match | {"side": 1})


def tournament(client: Client) -> None:
    sizes = {"numberOfTeams": 9, "teamsPerMatch": 3}
    number = {
        "tournamentId": client.call("tournament/CreateTournament", "", sizes)[
            "tournamentId"
        ]
    }
    client.keep("tournament/GetTeam", "", number | {"teamId": 8})
    client.keep("tournament/GetMatch", "", number | {"round": 1, "match": 0})
    client.keep("tournament/CreateTournament", "", sizes)["tournamentId"] += 1


def draws(client: Client) -> None:
    names = ["Ann", "Ben", "Cleo", "Dev", "Eli"]
    settings = {
        "entrants": names[:3],
        "format": "DRAW_FORMAT_DOUBLE_ELIMINATION",
        "paused": True,
    }
    made = client.create("draw/CreateDraw", settings | {"courts": ["One"]})
    draw, token = {"drawId": made["draw"]["drawId"]}, made["token"]
    moves: list[tuple[str, Json]] = [
        ("SetEntrants", {"entrants": names}),
        ("AddCourt", {"court": "Two"}),
        ("SetPaused", {"paused": False}),
        ("ReportResult", {"match": 2, "winnerSeed": 4, "score": "21-15"}),
        ("ClearResult", {"match": 2}),
        ("RenameEntrant", {"seed": 5, "name": "Élise"}),
        ("WithdrawEntrant", {"seed": 3}),
        ("SetCourtOpen", {"court": "Two", "open": False}),
        ("RevokeCourtToken", {"court": "One"}),
    ]
    for method, fields in moves:
        client.command(f"draw/{method}", token, draw | fields)
    client.keep("draw/GetDraw", token, draw)
    client.leave_open("draw/ReportResult", token, draw | {"match": 2, "winnerSeed": 5})

    made = client.create(
        "draw/CreateDraw", {"entrants": names[:2], "tennisFormat": "fast4"}
    )
    draw, token = {"drawId": made["draw"]["drawId"]}, made["token"]
    # The coordinator gives the match its tennis match within a second.
    time.sleep(3)
    final = client.keep("draw/GetDraw", token, draw)["draw"]["matches"][0]
    point = {"matchId": final["tennisMatchId"], "side": 1}
    client.leave_open("tennis/ScorePoint", final["scorerToken"], point)


def poker(client: Client) -> None:
    settings = {
        "variant": "VARIANT_HOLDEM",
        "seedReveal": "SEED_REVEAL_AFTER_EACH_HAND",
    }
    made = client.create("poker/CreateTable", settings)
    table, dealer = {"tableId": made["table"]["tableId"]}, made["token"]
    seats = [
        client.create("poker/JoinTable", table | {"name": name}, made["inviteToken"])[
            "token"
        ]
        for name in ["Ann", "Ben", "Cleo"]
    ]
    entropy = {
        "commitment": made["table"]["nextHand"]["commitment"],
        "entropy": "c0ffee",
    }
    client.command("poker/AddEntropy", seats[0], table | entropy)
    client.command("poker/DealHand", dealer, table)
    client.command("poker/Fold", seats[2], table)
    for method in ["DealStreet", "DealStreet", "DealStreet", "ShowHands", "DealHand"]:
        client.command(f"poker/{method}", dealer, table)
    client.command("poker/SitOut", seats[1], table | {"sittingOut": True})
    client.keep("poker/GetHand", "", table | {"number": 1})
    client.keep("poker/GetTable", seats[0], table)
    client.leave_open("poker/DealStreet", dealer, table)


def minesweeper(client: Client) -> None:
    made = client.create(
        "minesweeper/CreateSession", {"layout": ["*...", "....", "..*."]}
    )
    session, token = {"sessionId": made["session"]["sessionId"]}, made["token"]
    client.command("minesweeper/Reveal", token, session | {"x": 1, "y": 0})
    client.command("minesweeper/Reveal", token, session | {"x": 1, "y": 0})
    client.command(
        "minesweeper/SetFlag", token, session | {"x": 0, "y": 0, "flagged": True}
    )
    client.command("minesweeper/Chord", token, session | {"x": 1, "y": 0})
    client.call("minesweeper/GetHint", token, session)
    client.command("minesweeper/Reveal", token, session | {"x": 2, "y": 2})

    expert = {"preset": "PRESET_EXPERT", "firstMove": "FIRST_MOVE_NO_GUESS"}
    made = client.create("minesweeper/CreateSession", expert)
    session, token = {"sessionId": made["session"]["sessionId"]}, made["token"]
    client.command("minesweeper/Reveal", token, session | {"x": 9, "y": 9})
    client.keep("minesweeper/GetSession", "", session)
    client.leave_open("minesweeper/Reveal", token, session | {"x": 0, "y": 0})


def main(umpire: str, postgres: str, folder: Path) -> None:
    folder.mkdir()
    serve = [umpire, "serve", "--listen", "127.0.0.1:0", "--data-dir", str(folder)]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            client = Client(server.stdout.readline().split()[-1])
            for play in [tennis, tournament, draws, poker, minesweeper]:
                play(client)
        finally:
            server.terminate()
    lines = [json.dumps(call, ensure_ascii=False) + "\n" for call in client.calls]
    (folder / "calls.jsonl").write_text("".join(lines), encoding="utf-8")

    subprocess.run([umpire, "store", "copy", str(folder), postgres], check=True)
    pg_dump = ["pg_dump", "--no-owner", "--rows-per-insert", "1000", postgres]
    dump = subprocess.check_output(pg_dump, text=True)
    # Without the dump's settings and schema, so that it loads wherever a test points it.
    dump = re.sub(
        r"^(--.*|SET .*|SELECT .*|\\.*|)\n|public\.", "", dump, flags=re.MULTILINE
    )
    (folder / "postgres.sql").write_text(dump, encoding="utf-8")

    for path in folder.iterdir():
        if path.suffix == ".sqlite3-wal":
            assert path.stat().st_size == 0, f"{path} was not folded into its file"
        if path.suffix in {".lock", ".sqlite3-wal", ".sqlite3-shm"}:
            path.unlink()


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], Path(sys.argv[3]))
