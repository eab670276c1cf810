"""Every kind of frame, sent and heard by each caller, under each setting."""

import asyncio
import json
from contextlib import AsyncExitStack, suppress

from websockets.exceptions import ConnectionClosed

from stakehall.messages.calls.lobby_news import LobbyLoaded
from tests.services.gateway.test_sockets import socket
from tests.support.callers import CALLERS, DOORS, cast
from tests.support.frames import kinds, misfits
from tests.support.hall import eventually, services_on
from tests.support.lobby import CORE

ALL, NOBODY, PLAYER = set(CALLERS), set(), {"player"}
INSIDERS, LOGGED_IN = {"player", "admin"}, {"guest", "member", "player"}


def each_gets(answer, **exceptions):
    return dict.fromkeys(CALLERS, answer) | exceptions


def only_insiders_get(answer):
    return each_gets("not_found", player=answer, admin=answer)


NO_LOGIN = {"stranger": "unauthorized", "admin": "unauthorized"}

# By kind, in the order that they are sent: the answer about a public match, and about a private one.
# An answer is a frame's type, a refusal's code, or None for silence.
ASKED = {
    "hello": [each_gets("invalid")] * 2,  # a second one; the first is `greet`'s
    "ping": [each_gets("pong")] * 2,
    "visibility": [each_gets(None)] * 2,
    "unwatch_lobby": [each_gets(None)] * 2,
    "watch_lobby": [each_gets("lobby")] * 2,
    "unwatch": [each_gets(None)] * 2,
    "unlisten": [each_gets(None)] * 2,
    "unwatch_tournament": [each_gets(None)] * 2,
    "watch_tournament": [each_gets("tournament"), only_insiders_get("tournament")],
    "watch": [each_gets("state"), only_insiders_get("state")],
    "listen": [each_gets("chat"), only_insiders_get("chat")],
    "move": [
        each_gets("not_seated", player="illegal_move", **NO_LOGIN),
        each_gets("not_found", player="illegal_move", **NO_LOGIN),
    ],
}

# By kind: who hears one about the player's public doings, and who about the private ones.
HEARD = {
    "welcome": (ALL, NOBODY),
    "pong": (ALL, NOBODY),
    "refused": (ALL, ALL),  # it repeats the id that was sent
    "lobby": (ALL, NOBODY),
    "state": (ALL, INSIDERS),
    "chat": (ALL, INSIDERS),
    "tournament": (ALL, INSIDERS),
    "tournament_news": (ALL, PLAYER),
    "table": (ALL, PLAYER),
    "invited": (PLAYER, PLAYER),
    "rematch_offered": (PLAYER, PLAYER),
    "ticket": (PLAYER, NOBODY),
    "queue": (ALL, NOBODY),
    "match_started": (ALL, PLAYER),
    "match_ended": (ALL, PLAYER),
    "match_reversed": (ALL, PLAYER),
    "wallet": (PLAYER, NOBODY),
    "renamed": (PLAYER, NOBODY),
    "refresh": (LOGGED_IN, NOBODY),
}


def test_every_kind_of_frame_has_a_rule():
    assert ASKED.keys() == kinds("receive")
    assert HEARD.keys() == kinds("send")


class Caller:
    """A socket, and all that it has heard."""

    def __init__(self, opened):
        self.frames = []
        self.send = opened.send
        self.reading = asyncio.create_task(self._read(opened.connection))

    async def _read(self, connection):
        with suppress(ConnectionClosed):
            async for text in connection:
                self.frames.append(json.loads(text))

    async def greet(self, token):
        await self.send(type="hello", token=token)
        return outcome((await eventually(lambda: self.frames))[0])

    async def ask(self, kind, match, expected, tournament=""):
        """Gives the outcome of the first answer. News that comes meanwhile is passed over."""
        since, answers = len(self.frames), {"refused", expected or "pong"}
        await self.send(
            type=kind,
            match=match,
            chat=match,
            tournament=tournament,
            id="m",
            move="no such move",
            hidden=False,
        )
        if not expected:
            await self.send(type="ping")
        elif kind in ("watch", "listen"):
            answers |= {"state", "chat"}
        found = await eventually(lambda: [each for each in self.frames[since:] if each["type"] in answers])
        return outcome(found[0]) if expected or found[0]["type"] != "pong" else None

    def heard(self, secrets):
        """Each kind, with whether it told of something private."""
        return {(each["type"], any(secret in json.dumps(each) for secret in secrets)) for each in self.frames}


def outcome(frame):
    return frame["code"] if frame["type"] == "refused" else frame["type"]


async def play(hall, player, rival, callers, secrets, *, private):
    """One match, from invitation to reversal. While it is on, each caller sends every kind of frame."""
    table = await rival.open_table("four_in_a_row", 10, invite=[player.username], private=private)
    match = (await player.join(table.id)).match
    cup = await rival.tournaments.create("Cup", "chess", "swiss", invite=[player.username], private=private)
    secrets += [table.id, match, cup.id] if private else []
    mover = (rival, player)[(await player.match(match)).to_act[0]]
    if mover is rival:
        await rival.move(match, "a")

    async def ask_all(name, caller):
        for kind, answers in ASKED.items():
            expected = answers[private][name]
            assert await caller.ask(kind, match, expected, cup.id) == expected, (name, kind, private)

    await asyncio.gather(*(ask_all(*each) for each in callers.items()))
    await rival.say(match, "hello")
    await rival.move(match, "resign")
    await rival.rematch(match)
    await hall.admin.request("POST", f"/v1/admin/matches/{match}/reverse", {"reason": "a dispute"})


async def walk(services, hall, door):
    clients, rival, secrets = await cast(hall), await hall.player(), []
    player = clients["player"]
    async with hall.set_to(**vars(door)), AsyncExitStack() as stack:
        callers = {}
        for name, client in clients.items():
            caller = Caller(await stack.enter_async_context(socket(hall, hello=False)))
            if door.keeps_out(name) or (name == "guest" and not door.takes_guests):
                assert await caller.greet(client.token) == "unauthorized", (door, name)
                await caller.reading  # until the hall closes it
                assert len(caller.frames) == 1
            else:
                assert await caller.greet(client.token) == "welcome", (door, name)
                await caller.ask("watch_lobby", "", "lobby")
                callers[name] = caller

        # The private one first, so that any leak of it arrives before the news that is waited for.
        for private in (True, False):
            await play(hall, player, rival, callers, secrets, private=private)
        await player.cancel_ticket((await player.take_ticket("chess")).id)
        await player.open_table("chess")
        await player.rename(f"{player.username}-new")
        services.contexts["matchmaking"].bus.announce(LobbyLoaded())

        for name, caller in callers.items():
            due = {
                (kind, private)
                for kind, who in HEARD.items()
                for private in (False, True)
                if name in who[private]
            }
            with suppress(AssertionError):  # the next line says what is missing
                await eventually(lambda caller=caller, due=due: due <= caller.heard(secrets))
            assert caller.heard(secrets) == due, (door, name)
            assert [found for frame in caller.frames for found in misfits(frame)] == []


async def test_each_caller_sends_and_hears_only_what_is_theirs(nats_url, tmp_path, monkeypatch):
    monkeypatch.setattr("stakehall_gateway.sockets.lobby._PAUSE_S", 0.01)
    async with services_on(nats_url, tmp_path, CORE) as (services, hall):
        for door in DOORS:
            await walk(services, hall, door)
