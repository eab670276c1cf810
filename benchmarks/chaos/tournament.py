"""A club that plays one tournament after another, in each format by turns."""

import asyncio
from contextlib import aclosing
from itertools import cycle

from benchmarks.chaos.players import Player, play
from stakehall.messages.records.tournaments import FormatName

PEOPLE = 5
FORMATS: tuple[FormatName, ...] = ("swiss", "knockout", "round_robin")
ENTRY = 25


async def play_tournaments(players: list[Player]) -> None:
    organiser = players[0]
    tournaments, formats = organiser.client.tournaments, cycle(FORMATS)
    while not organiser.closing.is_set():
        made = await tournaments.create(
            "Chaos cup", "tictactoe", next(formats), entry=ENTRY, prizes=[50, 30, 20], round_pause="500ms"
        )
        for player in players:
            await player.client.tournaments.join(made.id)
        await tournaments.start(made.id)
        await asyncio.gather(*(_follow(player, made.id) for player in players))
        organiser.witness.saw("tournaments")


async def _follow(player: Player, tournament: str) -> None:
    played: set[str] = set()
    async with aclosing(player.client.tournaments.watch(player.live, tournament)) as changes:
        async for shown in changes:
            for pairing in shown.rounds[-1].pairings if shown.rounds else ():
                if player.name in pairing.players and pairing.match and pairing.match not in played:
                    played.add(pairing.match)
                    await play(player, pairing.match)
    if shown.state != "ended":
        player.witness.problems.append(f"{tournament} was called off: {shown.cause}")
        return
    (own,) = (each for each in shown.standings if each.player == player.name)
    player.witness.winnings[player.name] += own.prize - ENTRY
