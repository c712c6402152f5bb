"""Usage: write.py UMPIRE POSTGRES_URL EARLIER FOLDER

Plays games of each kind with the binary UMPIRE, and leaves in the new FOLDER what every later
release must open: the SQLite files, the same games as a PostgreSQL dump (made in the empty database
at POSTGRES_URL), and `calls.jsonl`, with calls that must get the same replies again.

It starts from a copy of the store in EARLIER, the folder of the release before, and plays on in
that one's games, so that some logs have the events of both releases.
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import alarms
import draw_conflicts
import draw_days
import draw_formats
import draw_live
import draw_waiting
import minesweeper
import poker
import tennis
from client import Client
from server import Server


def play_on(client: Client, earlier: Path) -> None:
    """Makes the moves that the earlier release left open."""
    for line in (earlier / "calls.jsonl").read_text(encoding="utf-8").splitlines():
        call = json.loads(line)
        # A join takes no request id.
        if not call["reply"] and "/Join" not in call["rpc"]:
            client.command(call["rpc"], call["token"], call["request"])


def tournament(client: Client) -> None:
    sizes = {"numberOfTeams": 9, "teamsPerMatch": 3}
    made = client.call("tournament/CreateTournament", "", sizes)
    number = {"tournamentId": made["tournamentId"]}
    client.keep("tournament/GetTeam", "", number | {"teamId": 8})
    client.keep("tournament/GetMatch", "", number | {"round": 1, "match": 0})
    client.keep("tournament/CreateTournament", "", sizes)["tournamentId"] += 1


def dump(umpire: str, postgres: str, folder: Path) -> str:
    subprocess.run([umpire, "store", "copy", str(folder), postgres], check=True)
    pg_dump = ["pg_dump", "--no-owner", "--rows-per-insert", "1000", postgres]
    text = subprocess.check_output(pg_dump, text=True)
    # Without the dump's settings and schema, so that it loads wherever a test points it.
    return re.sub(
        r"^(--.*|SET .*|SELECT .*|\\.*|)\n|public\.", "", text, flags=re.MULTILINE
    )


def main(umpire: str, postgres: str, earlier: Path, folder: Path) -> None:
    folder.mkdir()
    for file in earlier.glob("*.sqlite3"):
        shutil.copy(file, folder)
    server = Server(umpire, folder)
    client = Client(server)
    try:
        server.start()
        draw_conflicts.play(client)
        play_on(client, earlier)
        tournament(client)
        minesweeper.play(client)
        poker.play(client)
        draw_formats.play(client)
        draw_days.play(client)
        draw_live.play(client)
        draw_waiting.play(client)
        tennis.play(client)
        alarms.play(client)
        (folder / "postgres.sql").write_text(
            dump(umpire, postgres, folder), encoding="utf-8"
        )
    finally:
        server.stop()

    with (folder / "calls.jsonl").open("w", encoding="utf-8") as calls:
        for call in client.calls:
            print(
                json.dumps(call, ensure_ascii=False, separators=(",", ":")), file=calls
            )


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], Path(sys.argv[3]), Path(sys.argv[4]))
