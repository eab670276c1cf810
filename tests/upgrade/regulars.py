"""People who go on using a gateway of release 1.0.0, whatever happens behind it."""

import asyncio
import itertools
from contextlib import suppress

from stakehall.client import Refusal
from tests.support.hall import ADMIN_TOKEN, refusal_of


async def start_old_match(pair, game):
    """Today's client sends fields that release 1.0.0 refuses."""
    table = await pair[0].request("POST", "/v1/tables", {"game": game, "stake": 10})
    return (await pair[1].request("POST", f"/v1/tables/{table['id']}/join"))["match"]


class Regulars:
    """They note all that it acknowledges."""

    def __init__(self):
        self.tokens, self.ended_tokens, self.lines, self.moves = {}, [], [], {}
        self._numbers = itertools.count()

    @property
    def count(self):
        return len(self.tokens) + len(self.ended_tokens) + len(self.lines) + sum(self.moves.values())

    async def arrive(self, hall):
        await hall.admin.request("PATCH", "/v1/admin/settings/gomoku", {"set": {"turn_time": "20m"}})
        self._pair = [player.token for player in await hall.players(2)]
        self.match = await start_old_match([hall.client(token) for token in self._pair], "gomoku")

    async def keep_on(self, hall):
        async def again_and_again(act):
            while True:
                with suppress(Refusal):
                    await act(hall)
                await asyncio.sleep(0.05)

        await asyncio.gather(*map(again_and_again, (self._sign_up, self._chat, self._play, self._play)))

    async def assert_nothing_is_lost(self, hall):
        for token in self.tokens.values():
            assert (await hall.client(token).wallet()).available
        for token in self.ended_tokens:
            assert (await refusal_of(hall.client(token).wallet())).code == "unauthorized"
        said = await hall.spectator.request("GET", f"/v1/matches/{self.match}/chat")
        assert set(self.lines[-20:]) <= {line["text"] for line in said["lines"]}
        for match, moves in self.moves.items():
            assert (await hall.spectator.match(match)).moves >= moves

    async def _account(self, hall):
        name = f"regular{next(self._numbers)}"
        made = await hall.client(ADMIN_TOKEN, patience_s=0).request(
            "POST", "/v1/admin/accounts", {"username": name}
        )
        self.tokens[name] = made["token"]
        return name, hall.client(made["token"], patience_s=0)

    async def _sign_up(self, hall):
        name, player = await self._account(hall)
        token = self.tokens.pop(name)  # a logout that gets no answer may or may not hold
        await player.log_out()
        self.ended_tokens.append(token)

    async def _chat(self, hall):
        await hall.client(self._pair[0], patience_s=0).say(self.match, text := f"line {next(self._numbers)}")
        self.lines.append(text)

    async def _play(self, hall):
        players = [(await self._account(hall))[1] for _ in range(2)]
        seen = await players[0].match(await start_old_match(players, "four_in_a_row"))
        while not seen.result:
            seen = await players[seen.to_act[0]].move(seen.match, "ab"[seen.to_act[0]])
            self.moves[seen.match] = seen.moves
