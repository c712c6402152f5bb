"""What every package must do once it is installed, outside the checkout."""

import contextlib
import json
import os
import re
import subprocess
import time
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TARGET = ROOT / os.environ.get("CARGO_TARGET_DIR", "target")


def package(*patterns):
    found = [path for pattern in patterns for path in (TARGET / "packages").glob(pattern)]
    assert len(found) == 1, f"Run packaging/make.py first: {patterns} matches {found}"
    return found[0]


def run(*command, env=None):
    return subprocess.check_output(command, env=env, encoding="utf-8", timeout=1800)


def eventually(attempt):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        with contextlib.suppress(subprocess.CalledProcessError):
            return attempt()
        time.sleep(0.2)
    return attempt()


def fetch(url, message=None):
    body = json.dumps(message).encode() if message else None
    request = urllib.request.Request(url, body, {"content-type": "application/json"})
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60) as reply:
        return reply.read().decode()


@contextlib.contextmanager
def serving(umpire, data):
    """Gives the address of a server. `umpire` is the start of a command line."""
    command = [*umpire, "serve", "--listen", "127.0.0.1:0", "--data-dir", data]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.terminate()


def play_a_knockout_and_open_pages(umpire, url, fetch=fetch):
    lines = run(*umpire, "knockout", "--teams", "16", "--per-match", "2", "--json", "--server", url).splitlines()
    assert json.loads(lines[-1])["finished"]["winner"]["name"]

    home = fetch(f"{url}/")
    assert 'id="teamsPerMatch"' in home
    [script] = re.findall(r'<script .*src="([^"]+)"', home)
    assert "teamsPerMatch" in fetch(url + script)
    assert "RunKnockout" in fetch(f"{url}/docs")
