"""Writes the stores in this folder: `write.py PATH_TO_THE_FIRST_RELEASE`.

A draw is backed up with match 1 on its one court. Match 2 is then a walkover, and matches 1 and 3
are played. What is kept is the draw's store from before all that, and the tennis store from after.
"""

import json
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path
from typing import Any

TOKEN = "the-token-of-the-restored-draw"


def call(port: int, method: str, token: str, /, **request: object) -> Any:
    headers = {"content-type": "application/json", "authorization": f"Bearer {token}"}
    url = f"http://127.0.0.1:{port}/umpire.{method}"
    with urllib.request.urlopen(
        urllib.request.Request(url, json.dumps(request).encode(), headers)
    ) as reply:
        return json.load(reply)


def live(port: int, draw_id: str, number: int) -> Any:
    while True:
        draw = call(port, "draw.v1.DrawService/GetDraw", TOKEN, drawId=draw_id)["draw"]
        if draw["matches"][number - 1].get("scorerToken"):
            return draw["matches"][number - 1]
        time.sleep(0.1)


def play(umpire: str, port: int, work: Path) -> None:
    names = ["Ann", "Bea", "Cat", "Dee", "Eve", "Fay", "Gus", "Hal"]
    settings = {
        "name": "Club cup",
        "entrants": names,
        "courts": ["Centre"],
        "tennisFormat": "game",
    }
    request = {**settings, "token": TOKEN}
    draw_id = call(port, "draw.v1.DrawService/CreateDraw", TOKEN, **request)["draw"][
        "drawId"
    ]
    live(port, draw_id, 1)
    subprocess.run(
        [umpire, "store", "copy", work / "data", work / "before"], check=True
    )
    walkover = {"drawId": draw_id, "match": 2, "winnerSeed": 4, "walkover": True}
    call(port, "draw.v1.DrawService/ReportResult", TOKEN, **walkover)
    for number, side in [(1, 1), (3, 2)]:
        match = live(port, draw_id, number)
        point = {"matchId": match["tennisMatchId"], "side": side}
        for _ in range(4):
            call(
                port,
                "tennis.v1.TennisService/ScorePoint",
                match["scorerToken"],
                **point,
            )
    live(port, draw_id, 4)
    subprocess.run([umpire, "store", "copy", work / "data", work / "after"], check=True)


def main(umpire: str) -> None:
    with socket.create_server(("127.0.0.1", 0)) as vacant:
        port = vacant.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        flags = ["--listen", f"127.0.0.1:{port}", "--data-dir", str(work / "data")]
        with subprocess.Popen([umpire, "serve", *flags]) as server:
            try:
                time.sleep(2)
                play(umpire, port, work)
            finally:
                server.terminate()
        for kept in ["before/draw.sqlite3", "after/tennis.sqlite3"]:
            shutil.copy(work / kept, Path(__file__).parent)


if __name__ == "__main__":
    main(sys.argv[1])
