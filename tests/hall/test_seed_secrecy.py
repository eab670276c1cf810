"""Every byte that a game which shows its seed sends to each viewer, held against the log."""

import asyncio
import hashlib
import json
import re
from contextlib import AsyncExitStack

import httpx
from websockets.asyncio.client import connect

from stakehall.engine.shuffle import hash_of
from tests.support.hall import eventually, services_on
from tests.support.stored import commits_of
from tests.support.taps import Tap, public_hashes

SECRET_SIZED = re.compile(r"[0-9a-f]{32,}")
ROUTES = ("", "/history", "/terms", "/download", "/receipt")


def parts(texts):
    for text in texts:
        whole = json.loads(text) if text.startswith("{") else {"text": text}
        yield from (*whole.pop("steps", ()), whole)


async def test_the_seed_is_sent_only_with_the_result_and_no_other_secret_at_all(nats_url, tmp_path):
    async with AsyncExitStack() as stack:
        services, hall = await stack.enter_async_context(services_on(nats_url, tmp_path))
        http = await stack.enter_async_context(
            httpx.AsyncClient(base_url=hall.url, trust_env=False, timeout=60)
        )
        ann, bob, spectator = taps = [Tap(each, http) for each in (*await hall.players(2), hall.spectator)]
        terms = {"game": "liars_dice", "stake": 0, "options": {"turn_time": "1d"}}
        table = await ann.ask("/v1/tables", {**terms, "pledge": ann.pledge()})
        match = (await bob.ask(f"/v1/tables/{table['id']}/join", {"pledge": bob.pledge()}))["match"]

        async def ask_for_everything():
            for tap in taps:
                for path in ROUTES:
                    await tap.fetch(f"/v1/matches/{match}{path}")

        async def dealt():
            return (await spectator.ask(f"/v1/matches/{match}"))["to_act"]

        await ask_for_everything()
        sockets = [
            await stack.enter_async_context(connect(f"ws{hall.url[4:]}/v1/ws", proxy=None)) for _ in taps
        ]
        listening = [
            asyncio.create_task(tap.listen(each, match)) for tap, each in zip(taps, sockets, strict=True)
        ]
        await taps[(await eventually(dealt))[0]].move(match, "bid 1 2")
        await ask_for_everything()
        in_play = [list(tap.received) for tap in taps]
        await ann.move(match, "resign")
        await ask_for_everything()
        for task in listening:
            task.cancel()
        commits = await commits_of(services.contexts["table"].connection, match)

    opened, public = commits[0].input, public_hashes(commits) | {hash_of(commits[0].input.seed)}
    at_the_end = {opened.seed, json.loads(opened.seed_source)["salt"]}
    last_hash = hashlib.sha256(commits[-1].encode()).hexdigest()
    for seat, tap, before in zip((0, 1, None), taps, in_play, strict=True):
        assert {*SECRET_SIZED.findall("".join(before))} <= public
        assert opened.seed in "".join(tap.received) and any(
            "stakehall receipt" in each for each in tap.received
        )
        for part in parts(tap.received):
            allowed = public | {last_hash} | (at_the_end if part.get("result") else set())
            assert {*SECRET_SIZED.findall(json.dumps(part))} <= allowed, (seat, part)
            cups = part.get("view", {}).get("cups", ())
            assert [owner for owner, cup in enumerate(cups) if cup] in ([], [seat]), (seat, part)
            assert all(each["seat"] == seat for each in part.get("events", ()) if each["type"] == "peeked")
