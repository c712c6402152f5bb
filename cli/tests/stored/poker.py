"""Poker tables, without stakes and with."""

from collections.abc import Callable

from client import Client, Json

CALL: Json = {"action": "ACTION_CHECK_OR_CALL"}


class Table:
    def __init__(self, client: Client, players: list[str], **settings: object) -> None:
        self.client = client
        made = client.create("poker/CreateTable", settings)
        self.id: Json = {"tableId": made["table"]["tableId"]}
        self.dealer: str = made["token"]
        self.invite: str = made["inviteToken"]
        self.tokens: dict[str, str] = {}
        for name in players:
            self.join(name)

    def join(self, name: str, **fields: object) -> None:
        request = self.id | {"name": name} | fields
        joined = self.client.call("poker/JoinTable", self.invite, request)
        self.tokens[name] = joined["token"]

    def token(self, name: str) -> str:
        return self.tokens[name] if name else self.dealer

    def do(self, method: str, by: str = "", **fields: object) -> None:
        """Notes nothing. It is the dealer's unless it is `by` a player."""
        self.client.call(f"poker/{method}", self.token(by), self.id | fields)

    def command(self, method: str, by: str = "", **fields: object) -> None:
        self.client.command(f"poker/{method}", self.token(by), self.id | fields)

    def wait(self, done: Callable[[Json], object] = bool) -> Json:
        table: Json = self.client.wait(
            "poker/GetTable", "", self.id, lambda it: done(it["table"])
        )["table"]
        return table

    def hand(self) -> Json:
        hand: Json = self.wait()["hand"]
        return hand

    def name_at(self, seat: int) -> str:
        return str(
            next(it["name"] for it in self.wait()["seats"] if it["seat"] == seat)
        )

    def to_act(self) -> str:
        return self.name_at(self.hand()["turn"]["seat"])

    def act(self, *moves: str) -> None:
        """Each is `fold`, `call`, or the `min` or `max` raise. With no raise to make, that calls."""
        for move in moves:
            amount = self.hand()["turn"].get(f"{move}RaiseTo")
            action = {"action": "ACTION_RAISE", "raiseTo": amount} if amount else CALL
            if move == "fold":
                action = {"action": "ACTION_FOLD"}
            self.do("Act", self.to_act(), **action)

    def finish(self, move: str) -> None:
        while "turn" in self.hand():
            self.act(move)

    def keep(self, by: str) -> None:
        """Notes a table that is at rest, and all its hands."""
        for method in ["GetTable", "ListHands"]:
            self.client.keep(f"poker/{method}", self.token(by), self.id)

    def leave_open(self, method: str, by: str = "", **fields: object) -> None:
        self.client.leave_open(f"poker/{method}", self.token(by), self.id | fields)

    def expect(self, table: Json) -> None:
        self.client.expect("poker/GetTable", "", self.id, {"table": table})


def no_stakes(client: Client) -> None:
    table = Table(
        client,
        ["Ann", "Ben", "Cleo"],
        variant="VARIANT_HOLDEM",
        seedReveal="SEED_REVEAL_AFTER_EACH_HAND",
    )
    commitment = table.wait()["nextHand"]["commitment"]
    table.do("AddEntropy", "Ann", commitment=commitment, entropy="c0ffee")
    table.do("DealHand")
    table.do("Fold", "Cleo")
    for method in ["DealStreet", "DealStreet", "DealStreet", "ShowHands", "DealHand"]:
        table.do(method)
    table.do("SitOut", "Ben")
    table.keep("Ann")
    table.leave_open("DealStreet")


def other_games(client: Client) -> None:
    games: list[Json] = [{"variant": "VARIANT_FIVE_CARD_STUD"}] + [
        {"variant": "VARIANT_SIMPLE", "scoring": f"SCORING_{it}"}
        for it in ["FACE_VALUE", "BONUS", "STANDARD"]
    ]
    for game in games:
        table = Table(client, ["Ann", "Ben"], **game)
        table.do("DealHand")
        while "nextStreet" in table.hand():
            table.do("DealStreet")
        table.do("ShowHands")
        table.do("RemoveSeat", seat=2)
        table.do("RenewInvite")
        table.command("ReissueSeat", seat=1)


def cash_game(client: Client) -> None:
    stakes = {"smallBlind": 4, "bigBlind": 10, "ante": 1}
    stakes |= {"startingStack": 500, "maxBuyIn": 800}
    table = Table(client, ["Ann", "Ben"], name="Friday", stakes=stakes)
    table.join("Cleo", buyIn=120)
    table.join("Dev", buyIn=260)

    # Two side pots.
    table.command("DealHand")
    table.finish("max")
    client.keep("poker/GetChances", "", table.id | {"number": 1})
    for seat in range(1, 5):
        table.do("BuyIn", seat=seat, amount=400)
    table.do("BuyIn", seat=1, amount=50, takeBack=True)

    table.do("DealHand")
    table.act("min", "call")
    table.command("BuyIn", seat=2, amount=30)
    table.command("VoidHand")

    table.do("DealHand")
    table.act("call", "fold", "fold", "call", "min")
    last = table.to_act()
    table.act("fold")
    table.do("ShowCards", last)

    # The big blind leaves, so the next hand has no small one.
    table.do("LeaveTable", table.name_at(table.hand()["bigBlindSeat"]))
    table.do("DealHand")
    assert "smallBlindSeat" not in table.hand()
    table.do("Fold", seat=table.hand()["turn"]["seat"])
    table.finish("call")

    seat = table.wait()["seats"][0]["seat"]
    table.do("MoveSeat", seat=seat, toSeat=7)
    blinds = {"smallBlind": 10, "bigBlind": 20}
    limit = "LIMIT_POT_LIMIT"
    table.do("UpdateTable", variant="VARIANT_OMAHA", limit=limit, blinds=blinds)
    table.do("DealHand")
    table.act("max")
    table.keep(table.to_act())
    table.leave_open("Act", table.to_act(), **CALL)


def each_structure(client: Client) -> None:
    """Each game at each limit, at tables whose seeds stay secret."""
    for variant in ["HOLDEM", "OMAHA"]:
        table = Table(
            client,
            ["Ann", "Ben", "Cleo"],
            variant=f"VARIANT_{variant}",
            seedReveal="SEED_REVEAL_NEVER",
            stakes={
                "bigBlind": 10,
                "limit": "LIMIT_FIXED" if variant == "HOLDEM" else "LIMIT_POT_LIMIT",
            },
        )
        has_mucked = False
        limits = ["FIXED", "POT_LIMIT", "NO_LIMIT"]
        while limits or not has_mucked:
            if limits:
                table.do("UpdateTable", limit=f"LIMIT_{limits.pop(0)}")
            table.do("DealHand")
            table.act("min", "call", "call", "min")
            table.finish("call")
            has_mucked |= any("mucked" in it for it in table.hand()["players"])
        table.do("CloseTable")
        table.keep("Ann")


def tournament(client: Client) -> None:
    stakes = {"bigBlind": 50, "ante": 50, "bigBlindAnte": True, "startingStack": 1000}
    levels = [{"bigBlind": 100, "ante": 100}, {"smallBlind": 75, "bigBlind": 200}]
    schedule = {"levelSeconds": 600, "laterLevels": levels}
    table = Table(client, ["Ann", "Ben", "Cleo"], stakes=stakes, tournament=schedule)
    table.do("SitOut", "Cleo")
    table.command("DealHand")
    table.finish("fold")
    table.do("SitOut", "Cleo", sittingOut=False)
    table.do("UpdateTable", level=2)
    table.command("PauseTable")
    table.command("PauseTable", paused=False)
    while "finished" not in table.wait()["tournament"]:
        table.do("DealHand")
        table.finish("max")
    table.keep("Ben")


def clocks(client: Client) -> None:
    """A table that raises the blinds, deals and ends turns by itself, until a player is sat out."""
    table = Table(
        client,
        ["Ann", "Ben"],
        stakes={"bigBlind": 10},
        tournament={"levelSeconds": 2},
        turnSeconds=1,
        nextHandSeconds=1,
    )
    table.command("DealHand")
    table.wait(lambda it: any("sittingOut" in seat for seat in it["seats"]))
    table.do("PauseTable")
    table.do("UpdateTable", turnSeconds=30, nextHandSeconds=0)
    table.keep("Ann")
    table.leave_open("PauseTable", paused=False)


def play(client: Client) -> None:
    no_stakes(client)
    other_games(client)
    cash_game(client)
    each_structure(client)
    tournament(client)
    clocks(client)
