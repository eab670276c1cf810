"""Every byte that Poker and Truco send to each player and to a spectator, held against the log."""

import asyncio
import hashlib
import json
import random
import re
from contextlib import AsyncExitStack

import httpx
from websockets.asyncio.client import connect

from stakehall.exports.download import Download
from tests.support.folders import lay_out
from tests.support.hall import eventually, services_on
from tests.support.stored import commits_of
from tests.support.taps import Tap, public_hashes

HANDS = 2
CARDS = {"poker": re.compile(r'"([2-9TJQKA][cdhs])"'), "truco": re.compile(r'"((?:[1-7]|1[012])[bceo])"')}
SECRET_SIZED = re.compile(r"[0-9a-f]{32,}")


async def sit_down(game, players):
    host, *others = players
    table = await host.ask(
        "/v1/tables", {"game": game, "stake": 0, "seats": len(players), "pledge": host.pledge()}
    )
    for tap in others:
        joined = await tap.ask(f"/v1/tables/{table['id']}/join", {"pledge": tap.pledge()})
    return joined["match"]


async def play(match, players, spectator):
    """Some hands, with folds among them. Then the players resign."""
    chance = random.Random(0)

    async def at_a_turn():
        seen = await spectator.ask(f"/v1/matches/{match}")
        return (seen["to_act"] or seen["result"]) and seen

    while not (seen := await eventually(at_a_turn))["result"]:
        actor = players[seen["to_act"][0]]
        legal = (await actor.ask(f"/v1/matches/{match}"))["legal"]
        number = seen["view"].get("number") or seen["view"]["hand"]["number"]
        await actor.move(match, "resign" if number > HANDS else chance.choice(legal[:2]))


def entitlements(commits, seat):
    """From the log: by version, the cards of that hand that a seat has been shown; and all their salts."""
    by_version, salts, shown = {}, set(), set()
    for commit in commits:
        for event in (each.data for each in commit.events if each.reaches(seat)):
            if event["type"] == "deck_sealed":
                shown = set()
            elif event["type"] in ("hole_dealt", "hole_shown", "board_dealt", "received", "played"):
                is_own = event["type"] not in ("hole_dealt", "received") or event["seat"] == seat
                shown = shown | set(event.get("cards") or [event["card"]]) if is_own else shown
        openings = [each.data for each in commit.events if "salts" in each.data]
        salts |= {
            salt
            for each in openings
            for card, salt in zip(each["cards"], each["salts"], strict=True)
            if card in shown
        }
        by_version[commit.n] = shown
    return by_version, salts


def parts(text):
    whole = json.loads(text) if text.startswith("{") else {"text": text}
    for part in (*whole.pop("steps", ()), whole):
        part.get("view", {}).pop("ranking", None)  # Truco's lists the whole deck
        yield part


async def test_nobody_is_sent_a_card_or_a_salt_that_they_were_not_shown_nor_any_seed(nats_url, tmp_path):
    modules = lay_out(tmp_path / "modules", {f"{game}/config.yml": "hand_pause: 5ms" for game in CARDS})
    async with AsyncExitStack() as stack:
        services, hall = await stack.enter_async_context(services_on(nats_url, tmp_path, modules=modules))
        http = await stack.enter_async_context(
            httpx.AsyncClient(base_url=hall.url, trust_env=False, timeout=60)
        )
        for game, seats in ("poker", 2), ("truco", 2):
            *players, spectator = taps = [
                Tap(each, http) for each in (*await hall.players(seats), hall.spectator)
            ]
            sockets = [
                await stack.enter_async_context(connect(f"ws{hall.url[4:]}/v1/ws", proxy=None)) for _ in taps
            ]
            match = await sit_down(game, players)
            listening = [
                asyncio.create_task(tap.listen(each, match)) for tap, each in zip(taps, sockets, strict=True)
            ]
            await play(match, players, spectator)
            for tap in taps:
                for path in "", "/history", "/terms", "/download", "/receipt":
                    assert (await tap.fetch(f"/v1/matches/{match}{path}")).is_success
            for task in listening:
                task.cancel()
            commits = await commits_of(services.contexts["table"].connection, match)
            for seat, tap in zip((*range(seats), None), taps, strict=True):
                check(game, tap, commits, seat)
            download = Download.decode((await players[0].fetch(f"/v1/matches/{match}/download")).content)
            assert players[0].pledger.judge(download).why in (None, "left_out")  # a busy machine may be late


def check(game, tap, commits, seat):
    (by_version, salts), cards_found = entitlements(commits, seat), 0
    last_hash = hashlib.sha256(commits[-1].encode()).hexdigest()
    allowed = salts | public_hashes(commits) | {last_hash}
    for part in (part for text in tap.received for part in parts(text)):
        text = json.dumps(part)
        cards = set(CARDS[game].findall(text))
        assert cards <= by_version.get(part.get("version"), set()), (game, seat, part)
        assert set(SECRET_SIZED.findall(text)) <= allowed, (game, seat, part)
        cards_found += len(cards)
    assert cards_found and any('"type":"state"' in text for text in tap.received)
