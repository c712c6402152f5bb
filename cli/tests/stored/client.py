"""Makes calls, and notes those that a later release must answer in the same way.

A noted call has its `rpc`, `token`, `request` and `reply`. With `whole`, nothing was left out of
that reply. With `eventually`, it is what a read comes to hold once the server has caught up.

A command's repeat gets its first reply for ever. A read does so only if the game is at rest: it has
no alarm, and the coordinator has nothing to do in it.
"""

import json
import secrets
import time
import urllib.error
import urllib.request
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Any

from server import Server

Json = dict[str, Any]


def from_now(seconds: float) -> str:
    return (datetime.now(UTC) + timedelta(seconds=seconds)).isoformat()


class Client:
    def __init__(self, server: Server) -> None:
        self.server = server
        self.calls: list[Json] = []

    def call(self, rpc: str, token: str, request: Json) -> Json:
        """Notes nothing. `rpc` is a service and a method, such as `tennis/ScorePoint`."""
        service, method = rpc.split("/")
        path = f"/umpire.{service}.v1.{service.title()}Service/{method}"
        headers = {"content-type": "application/json"}
        if token:
            headers["authorization"] = f"Bearer {token}"
        body = json.dumps(request).encode()
        try:
            with urllib.request.urlopen(
                urllib.request.Request(self.server.url + path, body, headers)
            ) as reply:
                answer: Json = json.load(reply)
        except urllib.error.HTTPError as refusal:
            refusal.add_note(f"{rpc} {request}: {json.load(refusal)['message']}")
            raise
        return answer

    def wait(
        self, rpc: str, token: str, request: Json, done: Callable[[Json], object]
    ) -> Json:
        """Reads until `done` accepts the reply."""
        deadline = time.monotonic() + 60
        while not done(reply := self.call(rpc, token, request)):
            assert time.monotonic() < deadline, f"{rpc} still gives {reply}"
            time.sleep(0.1)
        return reply

    def note(
        self, rpc: str, token: str, request: Json, reply: Json, **flags: bool
    ) -> None:
        call = {"rpc": rpc, "token": token, "request": request, "reply": reply}
        self.calls.append(call | flags)

    def keep(self, rpc: str, token: str, request: Json) -> Json:
        reply = self.call(rpc, token, request)
        self.note(rpc, token, request, reply, whole=True)
        return reply

    def create(self, rpc: str, request: Json, token: str = "") -> Json:
        return self.keep(rpc, token, request | {"token": secrets.token_urlsafe(18)})

    def command(self, rpc: str, token: str, request: Json) -> Json:
        return self.keep(rpc, token, request | {"requestId": secrets.token_hex(4)})

    def forget(self, game: str) -> None:
        """Drops the noted calls that name a game which has been deleted."""
        self.calls = [call for call in self.calls if game not in str(call)]

    def leave_open(
        self, rpc: str, token: str, request: Json, reply: Json | None = None
    ) -> None:
        """Notes a move that is not made now, and that must be accepted later.

        Its `reply` can show what is stored only for later moves, and so is in no read.
        """
        self.note(rpc, token, request, reply or {})

    def expect(self, rpc: str, token: str, request: Json, reply: Json) -> None:
        """Notes what a later server must bring about by itself. `None` is an absent field."""
        self.note(rpc, token, request, reply, eventually=True)
