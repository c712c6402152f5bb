"""The archive, on the system that made it. The release workflow runs this on each."""

import hashlib
import json
from pathlib import Path

from trial import fetch, package, play_a_knockout_and_open_pages, run, serving


def test_it_plays_a_knockout_and_serves_pages(unpacked):
    umpire = [unpacked / "umpire"]
    with serving(umpire, "games") as url:
        play_a_knockout_and_open_pages(umpire, url)


def test_games_outlast_the_server_and_can_be_backed_up(unpacked):
    umpire = [unpacked / "umpire"]
    with serving(umpire, "Zoë's games") as url:
        made = fetch(f"{url}/umpire.tennis.v1.TennisService/CreateMatch", {"players": ["李娜", "Bob"], "points": "11"})
        run(*umpire, "store", "copy", "Zoë's games", "backup")
    board = json.loads(made)["scoreboard"]
    for folder in ["Zoë's games", "backup"]:
        with serving(umpire, folder) as url:
            read = fetch(f"{url}/umpire.tennis.v1.TennisService/GetScoreboard", {"matchId": board["matchId"]})
            assert json.loads(read)["scoreboard"]["call"] == "Thirty-Love"


def test_it_has_its_version_completions_licences_and_checksum(unpacked):
    assert unpacked.name.startswith(run(unpacked / "umpire", "--version").strip().replace(" ", "-") + "-")
    for name in ["umpire.bash", "umpire.fish", "umpire.ps1", "_umpire"]:
        assert "minesweeper" in (unpacked / "completions" / name).read_text(encoding="utf-8")
    notices = (unpacked / "THIRD-PARTY.txt").read_text(encoding="utf-8")
    assert "\ntonic " in notices and "Tokio Contributors" in notices and "proptest" not in notices

    archive = package("*.tar.gz", "*.zip")
    digest = hashlib.sha256(archive.read_bytes()).hexdigest()
    assert Path(f"{archive}.sha256").read_text().split() == [digest, archive.name]
