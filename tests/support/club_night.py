"""A real hall that has held tournaments of several kinds, and has been stopped."""

from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import httpx

from tests.support.damage_sweep import PASSWORD, serving
from tests.support.hall import eventually
from tests.support.old_hall import store_in

NAMES = ("ann", "bob", "cat", "dan", "-eve")
FOOLS_MATE = ("f2f3", "e7e5", "g2g4", "d8h4")
AGREED_DRAW = ("b2", "a1", "offer draw", "accept draw")
SWISS_NAME = '=Friday "blitz"'


@dataclass
class ClubNight:
    data: Path
    shown: dict = field(default_factory=dict)
    """Each tournament as it was left: `swiss`, `knockout`, `league`, `live` and `open`."""
    files: dict = field(default_factory=dict)
    """The answers to downloads, by a word for each."""

    async def fill(self):
        async with store_in(self.data) as (url, _), serving(url, self.data) as (_, hall):
            await hall.spectator.request("GET", "/readyz")
            players = {name: hall.client() for name in NAMES}
            for name, player in players.items():
                await player.sign_up(name, PASSWORD)
            await self._hold(hall, players)
            await self._download(hall, players)
        return self

    async def _hold(self, hall, players):
        ann, ids = players["ann"].tournaments, {}

        async def announced(word, name, game, format, entrants, **terms):
            made = await ann.create(
                name, game, format, round_pause="1ms", options={"turn_time": "1d"}, **terms
            )
            for entrant in entrants:
                await players[entrant].tournaments.join(made.id, key=made.key)
            ids[word] = made.id
            return made.id

        swiss = await announced("swiss", SWISS_NAME, "chess", "swiss", NAMES, entry=51, prizes=[50, 30, 20])
        await play_to_the_end(await ann.start(swiss), players, FOOLS_MATE)
        knockout = await announced(
            "knockout", "Cup", "tictactoe", "knockout", NAMES[:2], entry=10, private=True
        )
        await play_to_the_end(await ann.start(knockout), players, AGREED_DRAW)
        await hall.admin.tournaments.reverse(knockout, "a mistake")
        league = await announced("league", "League", "chess", "round_robin", NAMES[:3])
        await play_to_the_end(await ann.start(league), players, ["resign"])
        await ann.start(await announced("live", "Live", "chess", "knockout", NAMES[:4], entry=20))
        await players["cat"].tournaments.leave(
            await announced("open", "Next", "chess", "swiss", NAMES[:3], entry=30)
        )
        self.shown = {word: await ann.get(tournament) for word, tournament in ids.items()}

    async def _download(self, hall, players):
        async def download(word, form, **query):
            path = f"/v1/tournaments/{self.shown[word].id}/download"
            return await http.get(path, params={"format": form, **query})

        async with httpx.AsyncClient(base_url=hall.url, trust_env=False, verify=False, timeout=60) as http:
            for word in self.shown:
                for form in ("trf", "pgn", "csv"):
                    self.files[word, form] = await download(word, form)
            for form in ("trf", "pgn", "csv"):
                self.files["with the key", form] = await download(
                    "knockout", form, key=self.shown["knockout"].key
                )
            await players["-eve"].erase(PASSWORD)
            for form in ("trf", "pgn", "csv"):
                self.files["after an erasure", form] = await download("swiss", form)


async def play_to_the_end(event, players, moves):
    """Every match is played with the same moves, from seat 0. Returns the tournament as it ended."""
    tournaments = next(iter(players.values())).tournaments

    async def changed():
        return (latest := await tournaments.get(event.id)).version > event.version and latest

    while event.state == "playing":
        for pairing in event.rounds[-1].pairings if event.rounds else ():
            if (
                pairing.state == "playing"
                and not (await players[pairing.players[0]].match(pairing.match)).result
            ):
                for ply, move in zip(count(), moves):
                    await players[pairing.players[ply % 2]].move(pairing.match, move)
        event = await eventually(changed)
    return event
