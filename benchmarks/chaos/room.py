"""Players in the cash room, who buy in, play, cash out and sit down again."""

from contextlib import aclosing

from benchmarks.chaos.players import TOO_LATE, Player, take_turn
from stakehall.client import Refusal, Snapshot

ROOM = "/v1/rooms/MonteCarlo"
PEOPLE = 3
TURNS_IN_A_SITTING = 15
"""Far fewer than the hands that the room lists for a player, so that they see what each one won."""


async def play_in_room(player: Player) -> None:
    match = (await player.client.request("GET", ROOM))["match"]
    hands: dict[int, int] = {}
    known = turns = 0
    async with aclosing(player.live.watch(match)) as snapshots:
        async for snapshot in snapshots:
            if snapshot.version < known:
                continue
            if snapshot.seat is None:
                await _see_hands(player, hands)
                if player.closing.is_set():
                    return
                known, turns = await _command(player, snapshot, "sit"), 0
            elif (status := snapshot.view["seats"][snapshot.seat]["status"]) == "leaving":
                continue
            elif player.closing.is_set() or turns >= TURNS_IN_A_SITTING or status == "away":
                known = await _command(player, snapshot, "stand")
            elif snapshot.legal:
                known, turns = await take_turn(player, snapshot), turns + 1


async def _command(player: Player, snapshot: Snapshot, command: str) -> int:
    try:
        return (await player.move(snapshot.match, command)).version
    except Refusal as refusal:
        if refusal.code not in TOO_LATE:
            raise
        return snapshot.version


async def _see_hands(player: Player, hands: dict[int, int]) -> None:
    listed = (await player.client.request("GET", f"{ROOM}/hands"))["hands"]
    hands.update({hand["hand"]: hand["recap"]["net"] for hand in listed})
    player.witness.winnings[player.name] = sum(hands.values())
    player.witness.hands = max([player.witness.hands, *hands])
