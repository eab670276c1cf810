"""A viewer who records every byte that a hall sends them, and takes part in its shuffles."""

import itertools
import json

from stakehall.messages.snapshots import ShownShuffle
from tests.support.sealed_tables import Pledger


class Tap:
    def __init__(self, client, http):
        self.name, self.token, self.received = client.username, client.token, []
        self.pledger, self.pledges = Pledger(self.name), set()
        self._http, self._ids = http, itertools.count()

    def pledge(self):
        self.pledges.add(pledge := self.pledger.pledge())
        return pledge

    async def fetch(self, path, body=None):
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        answer = await self._http.request("POST" if body else "GET", path, json=body, headers=headers)
        headers = {name: value for name, value in answer.headers.items() if name != "x-request-id"}  # random
        self.received += [answer.text, json.dumps(headers)]
        return answer

    async def ask(self, path, body=None):
        return (await self.fetch(path, body)).json()

    async def move(self, match, move):
        pledge = {"pledge": self.pledge()} if move == "sit" else {}
        return await self.ask(
            f"/v1/matches/{match}/moves", {"id": str(next(self._ids)), "move": move, **pledge}
        )

    async def listen(self, socket, *matches):
        await socket.send(json.dumps({"type": "hello", "token": self.token}))
        for match in matches:
            await socket.send(json.dumps({"type": "watch", "match": match}))
        async for text in socket:
            self.received.append(text)
            frame = json.loads(text)
            shuffle = frame.get("shuffle") and ShownShuffle(**frame["shuffle"])
            if reveal := self.pledger.reveal(shuffle, frame.get("seat")):
                self.pledges.add(reveal.split()[2])
                move = {"type": "move", "match": frame["match"], "id": str(next(self._ids)), "move": reveal}
                await socket.send(json.dumps(move))


def public_hashes(commits):
    """Those that everybody may know: seals, pledges, and reveals once they are mixed."""
    found = set()
    for event in (each.data for commit in commits for each in commit.events):
        if event["type"] in ("shuffle_opened", "entropy_mixed", "deck_sealed"):
            found |= {event.get("seal"), event.get("commitment")}
            found |= {each for field in ("pledges", "reveals", "leaves") for each in event.get(field, ())}
    return found
