"""Crews of players, each playing one match after another through the proxy."""

import asyncio
import random
import time
from contextlib import aclosing, suppress
from dataclasses import dataclass

from benchmarks.chaos.witness import Ack, Witness
from stakehall.client import Client, Live, Refusal, Snapshot
from stakehall.client.paths import new_id

THINK_S = (0.05, 0.3)
MOST_MOVES = 25
"""A player resigns after this many, so that matches keep starting and paying."""
IDLE_GAME = "gomoku"
"""Its turns are short, and its players let them run out: that shows whether the clock is ticking."""
FLAG_GAME = "reversi"
"""Its players move once each, and then let a short bank run out."""
MODULES = {
    f"{IDLE_GAME}/config.yml": "turn_time: 400ms\n",
    "poker_room/config.yml": "{hand_pause: 300ms, runout_pause: 100ms, rabbit_enabled: false}\n",
}

LEFT_ON_PURPOSE = ((IDLE_GAME, "abandoned"), (FLAG_GAME, "aborted"))
TOO_LATE = ("stale_turn", "not_your_turn", "match_over")


@dataclass(frozen=True)
class Crew:
    games: tuple[str, ...]
    people: int = 2
    bots: int = 0
    clock: str | None = None
    is_quick: bool = False
    """Its players meet by quick match."""


CREWS = (
    Crew(("four_in_a_row", "chess", "checkers", "dots_and_boxes")),
    Crew(("tictactoe", "rock_paper_scissors", "high_card", "dice_duel"), is_quick=True),
    Crew(("tictactoe", "four_in_a_row", "chess"), clock="5m+1s"),
    Crew((FLAG_GAME,), clock="3s"),
    Crew(("reflexes", "hot_potato", "memory", "battleship", "twenty_one")),
    Crew(("truco", "escoba", "pick_a_card", "ludo")),
    Crew(("uno", "poker", "liars_dice", "generala"), people=3),
    Crew(("four_in_a_row", "tictactoe"), people=1, bots=1),
    Crew((IDLE_GAME,)),
)


@dataclass
class Player:
    name: str
    client: Client
    live: Live
    witness: Witness
    chance: random.Random
    closing: asyncio.Event

    async def move(self, match: str, move: str, turn: int | None = None) -> Snapshot:
        """Over the socket or over HTTP. Either way the client sends it again until it is answered."""
        ack, send = Ack(match, self.name, new_id()), self.chance.choice((self.live.move, self.client.move))
        snapshot = await self.witness.timed("move", send(match, move, turn=turn, id=ack.id))
        self.witness.acks.append(ack)
        if snapshot.clocks:
            self.witness.saw("moves on a clock")
        return snapshot

    async def think(self) -> None:
        await asyncio.sleep(self.chance.uniform(*THINK_S))


async def play_matches(crew: Crew, players: list[Player]) -> None:
    host = players[0]
    while not host.closing.is_set():
        game = host.chance.choice(crew.games)
        match = await host.witness.timed("queue" if crew.is_quick else "start", _start(crew, game, players))
        await asyncio.gather(*(play(player, match) for player in players))
        host.witness.games[game] += 1


async def _start(crew: Crew, game: str, players: list[Player]) -> str:
    host, stake = players[0].client, 0 if crew.bots else players[0].chance.randint(1, 50)
    if crew.is_quick:
        (match,) = set(await asyncio.gather(*(_queue(player, game, stake) for player in players)))
        return match
    options = {"clock": crew.clock} if crew.clock else None
    table = await host.open_table(game, stake, seats=crew.people + crew.bots, options=options)
    for guest in players[1:]:
        table = await guest.client.join(table.id)
    if crew.bots:
        table = await host.seat_bots(table.id, crew.bots)
    if not table.match:
        raise Refusal("invalid", f"table {table.id} is full and {table.state}, with no match")
    return table.match


async def _queue(player: Player, game: str, stake: int) -> str:
    ticket = await player.client.take_ticket(game, stake)
    while ticket.state != "matched" or not ticket.match:
        await player.think()
        ticket = await player.client.ticket(ticket.id)
        if ticket.state not in ("waiting", "paired", "matched"):
            raise Refusal("invalid", f"ticket {ticket.id} is {ticket.state}")
    return ticket.match


async def play(player: Player, match: str) -> None:
    moves, known, deadline, has_resigned = 0, 0, None, False
    async with aclosing(player.live.watch(match)) as snapshots:
        async for snapshot in snapshots:
            if snapshot.game == IDLE_GAME:
                if deadline and (late_s := time.time() - deadline / 1000) > 0:
                    player.witness.waited("time-out", time.monotonic() - late_s)
                    if snapshot.seat == 0 and snapshot.moves > moves:
                        player.witness.saw("turns timed out")
                deadline, moves = snapshot.deadline, snapshot.moves
            if snapshot.result:
                _see_result(player, snapshot)
            elif not has_resigned and (moves >= MOST_MOVES or player.closing.is_set()):
                has_resigned = True
                with suppress(Refusal):  # they may be out already
                    await player.move(match, "resign")
            elif snapshot.game == IDLE_GAME or (snapshot.game == FLAG_GAME and moves):
                continue
            elif snapshot.legal and snapshot.version >= known:
                moves += 1
                known = await take_turn(player, snapshot)


async def take_turn(player: Player, snapshot: Snapshot) -> int:
    """Gives the version that the player then knows of."""
    await player.think()
    move = player.chance.choice(snapshot.legal)
    try:
        return (await player.move(snapshot.match, move, snapshot.turn)).version
    except Refusal as refusal:
        if refusal.code in TOO_LATE or (
            refusal.code == "illegal_move" and await _was_withdrawn(player, snapshot, move)
        ):
            return snapshot.version
        raise


async def _was_withdrawn(player: Player, seen: Snapshot, move: str) -> bool:
    """A rival who leaves in mid-turn may leave nobody to challenge, or to raise against."""
    now = await player.client.match(seen.match)
    return now.turn != seen.turn or move not in now.legal


def _see_result(player: Player, snapshot: Snapshot) -> None:
    witness, result = player.witness, snapshot.result
    if result and snapshot.seat is not None:
        witness.results.append((snapshot.match, result))
        witness.winnings[player.name] += result.payouts[snapshot.seat] - snapshot.stake
        if result.reason == "time" and snapshot.seat == 0:
            witness.saw("flags fallen")
        if result.reason == "time" and snapshot.game != FLAG_GAME:
            witness.problems.append(f"{snapshot.match} was lost on time, with minutes in the bank")
    is_left_on_purpose = result and (snapshot.game, result.reason) in LEFT_ON_PURPOSE
    if snapshot.state == "called_off" and not is_left_on_purpose:
        witness.problems.append(f"{snapshot.match} was called off: {result and result.reason}")
