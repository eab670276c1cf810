"""Every byte that a room sends to each player and to a spectator, held against the decks in its log."""

import asyncio
import json
import random
import re
from contextlib import AsyncExitStack

import httpx
from websockets.asyncio.client import connect

from tests.support.hall import eventually, player_ids
from tests.support.served_rooms import ROOM, room_hall
from tests.support.stored import commits_of
from tests.support.taps import Tap, public_hashes

HANDS = 6
CARD = re.compile(r"\b[2-9TJQKA][cdhs]\b|(?:10|[2-9JQKA])[♣♦♥♠]")
SECRET_SIZED = re.compile(r"[0-9a-f]{32,}")
RECEIPT = (  # with no commit's number, which would count the pre-actions
    r"stakehall receipt v1\nmatch \S+\nhand \d+\nhash \w{64}\nat \d+\n"
    r"result settled\npayoffs[ \d-]+\n\n— \S+ \S+\n"
)
SPELLING = str.maketrans("♣♦♥♠", "cdhs")


def parts(text):
    """What was received, cut up so that each part is about one version or one hand."""
    whole = json.loads(text) if text.startswith("{") else {"note": text.partition("\n\n")[0]}
    for key in "steps", "lines", "hands":
        if key in whole:
            return [*whole.pop(key), whole]
    return [whole]


def entitlements(commits, player):
    """From the log: the cards that a viewer has been shown of the hand, by version and by hand."""
    by_version, by_hand, opened, version, holders, shown = {}, {}, public_hashes(commits), 0, {}, set()
    for commit in commits:
        if commit.input.type == "checkpoint":
            saved = commit.input.saved or {"seats": {}}
            holders, shown = {int(seat): each["player"] for seat, each in saved["seats"].items()}, set()
        for event in (each.data for each in commit.events):
            is_own = event["type"] == "hole_dealt" and holders[event["seat"]] == player
            if is_own or event["type"] in ("hole_shown", "board_dealt", "rabbit_shown"):
                shown = shown | set(event["cards"])
                opened |= set(event["salts"])
                by_hand[commit.hand] = shown
        version += bool(commit.events or commit.input.type == "checkpoint")
        by_version[version] = shown
    return by_version, by_hand, opened


def hashes_of_ends(commits):
    """Of the commits that settle a hand. Each is chained to its seed, so it confirms no guess at a card."""
    ends = [each for each in commits if any(one.type == "hand_settled" for one in each.requests or ())]
    return {commits[end.n].prev for end in ends if end.n < len(commits)}


async def change_seats_while_playing(match, players, spectator):
    """Four people share three seats. Whoever has none takes the first to come free, in a pause too."""
    chance, by_name = random.Random(0), {tap.name: tap for tap in players}
    while True:
        seen = await spectator.ask(f"/v1/rooms/{ROOM}")
        hand = seen["view"]["hand"]
        if hand and hand["number"] > HANDS:
            return
        if None in seen["players"]:
            standing = [tap for tap in players if tap.name not in seen["players"]]
            await chance.choice(standing).move(match, "sit")
        elif hand and hand["phase"] == "over":
            await by_name[chance.choice(seen["players"])].move(match, "stand")
            await chance.choice([tap for tap in players if tap.name not in seen["players"]]).move(
                match, "sit"
            )
            await eventually(lambda seen=seen: has_moved_on(spectator, seen))
        elif seen["to_act"]:
            await chance.choice(players).move(
                match, chance.choice(["pre call_any", "raise 1", "check", "sit"])
            )
            move = chance.choices(["call", "check", "fold", "allin", "stand"], [6, 6, 2, 0.5, 0.5])[0]
            await by_name[seen["players"][seen["to_act"][0]]].move(match, move)


async def has_moved_on(spectator, seen):
    hand = (await spectator.ask(f"/v1/rooms/{ROOM}"))["view"]["hand"]
    return not hand or hand["number"] > seen["view"]["hand"]["number"]


async def test_c15_nobody_is_sent_a_card_that_they_were_not_shown_or_anything_of_the_deck(nats_url, tmp_path):
    async with AsyncExitStack() as stack:
        services, hall = await stack.enter_async_context(
            room_hall(nats_url, tmp_path, seats=3, hand_pause="150ms")
        )
        http = await stack.enter_async_context(
            httpx.AsyncClient(base_url=hall.url, trust_env=False, timeout=60)
        )
        *players, spectator = taps = [Tap(each, http) for each in (*await hall.players(4), hall.spectator)]
        match, url = (await hall.spectator.room(ROOM)).match, f"ws{hall.url[4:]}/v1/ws"
        sockets = [await stack.enter_async_context(connect(url, proxy=None)) for _ in taps]
        listening = [
            asyncio.create_task(tap.listen(socket, match)) for tap, socket in zip(taps, sockets, strict=True)
        ]
        await change_seats_while_playing(match, players, spectator)
        for tap in taps:
            for path in "log", "hands", *(f"hands/{hand}" for hand in range(1, HANDS + 2)):
                await tap.ask(f"/v1/rooms/{ROOM}/{path}")
            for path in "", "/history", "/terms", "/download":
                await tap.ask(f"/v1/matches/{match}{path}")
            assert (await tap.fetch(f"/v1/matches/{match}/download?hand={HANDS}")).is_success
            tap.receipts = [
                (await tap.fetch(f"/v1/matches/{match}/receipt?hand={n}")).text for n in range(1, HANDS + 1)
            ]
        for task in listening:
            task.cancel()
        commits = await commits_of(services.contexts["table"].connection, match)
        ids = await player_ids(services.contexts["table"].connection)

    sat = [
        (each.data["seat"], each.data["player"])
        for one in commits
        for each in one.events
        if each.data["type"] == "sat"
    ]
    assert len(set(sat)) > 3
    assert any(each.data["type"] == "deck_shuffled" for one in commits for each in one.events)
    for tap in taps:
        by_version, by_hand, opened = entitlements(commits, ids.get(tap.name))
        opened |= hashes_of_ends(commits)
        assert tap.receipts == spectator.receipts
        assert all(re.fullmatch(RECEIPT, receipt) for receipt in tap.receipts), tap.receipts
        cards_found = 0
        for part in (part for text in tap.received for part in parts(text)):
            text = json.dumps(part, ensure_ascii=False)
            cards = {card.replace("10", "T").translate(SPELLING) for card in CARD.findall(text)}
            allowed = by_hand[part["hand"]] if "recap" in part else by_version.get(part.get("version"), set())
            assert cards <= allowed, (tap.name, part)
            assert set(SECRET_SIZED.findall(text)) <= opened | tap.pledges, (
                tap.name,
                part,
            )  # no seed or other salt
            cards_found += len(cards)
        assert cards_found
        assert any('"type":"state"' in text for text in tap.received)
