"""Rooms in a real hall."""

from contextlib import asynccontextmanager

from stakehall.client import Refusal
from stakehall_cli.hosting import SERVICES
from tests.support.folders import lay_out
from tests.support.hall import eventually, services_on

ROOM = "MonteCarlo"
BRISK = {"hand_pause": "5ms", "runout_pause": "5ms", "rabbit_time": "5ms", "equity_samples": 100}
NEEDED = ("gateway", "matchmaking", "wallet", "table", "clock")

_added = []


def room_config(folder, **config):
    text = "\n".join(f"{key}: {value}" for key, value in (BRISK | config).items())
    return lay_out(folder / "modules", {"poker_room/config.yml": text})


@asynccontextmanager
async def room_hall(nats_url, folder, *, bots=False, **config):
    names = [name for name in SERVICES if name in NEEDED or (bots and name == "bots")]
    modules = room_config(folder, **config)
    async with services_on(nats_url, folder, names, modules=modules) as both:
        yield both


async def seat_players(hall, count, room=ROOM):
    players = await hall.players(count)
    for player in players:
        await player.room_move(room, "sit")
    return players


async def until(viewer, holds, room=ROOM):
    """The first snapshot of which something holds."""

    async def probe():
        snapshot = await viewer.room(room)
        return holds(snapshot) and snapshot

    return await eventually(probe)


def hand_number(snapshot):
    return (snapshot.view["hand"] or {}).get("number", 0)


async def play_to_hand(number, players, choose=lambda snapshot: snapshot.legal[1], room=ROOM):
    """Plays until that hand has been dealt."""
    by_name = {player.username: player for player in players}
    while True:
        seen = await until(players[0], lambda snapshot: snapshot.to_act, room)
        if hand_number(seen) >= number:
            return seen
        actor = by_name[seen.players[seen.to_act[0]]]
        own = await actor.room(room)
        try:
            await actor.room_move(room, choose(own), turn=own.turn) if own.legal else None
        except Refusal as refusal:
            assert refusal.code in ("stale_turn", "not_your_turn"), refusal


async def edit_room(hall, **values):
    await hall.admin.request("PATCH", "/v1/admin/settings/poker_room", {"set": values})


async def new_room(hall):
    """Lists one more room in a hall that tests share, and gives its name."""
    _added.append(name := f"Felt{len(_added)}")
    await edit_room(hall, rooms=_added)
    await until(hall.spectator, lambda seen: seen.room == name, name)
    return name
