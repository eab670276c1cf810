"""The Python client's part in a deal, through a real hall.

Turns last a day, so the hall waits as long for a reveal, and no slow machine leaves a player out.
"""

import asyncio
import json

import pytest

from stakehall.audit.fairness import verify
from stakehall.audit.verdict import Kept
from stakehall.client import DealWarning, Snapshot
from stakehall.engine import Catalog
from stakehall.exports.download import Download
from tests.support.hall import dealt, eventually, play_out
from tests.support.served_rooms import new_room, play_to_hand, seat_players, until

OVER_DAYS = {"turn_time": "1d"}


@pytest.fixture(autouse=True)
def pledging(hall):
    hall.pledges = True


async def verdict_of(player, match):
    kept = player.shuffles.kept(match)
    kept = Kept(tuple(each.commitment for each in kept), tuple(each.pledge for each in kept))
    return verify(Download.decode(await player.download(match)), Catalog.bundled(), kept)


async def deals_of(players, match):
    return [(await verdict_of(player, match)).deal for player in players]


async def started(hall, match):
    """Waits as a spectator, so that the players' programs do nothing meanwhile."""
    return await dealt(hall.admin, match)


async def test_a_table_a_rematch_and_a_ticket_are_proven_with_nothing_asked_of_the_program(hall):
    ann, bob = players = await hall.players(2)
    table = await bob.join((await ann.open_table("twenty_one", options=OVER_DAYS)).id)
    assert (await started(hall, table.match)).shuffle.left_out == []
    await play_out(table.match, players)
    assert await deals_of(players, table.match) == ["proven", "proven"]

    await bob.rematch(table.match)
    again = await ann.rematch(table.match)
    assert not {*again.pledges} & {*table.pledges, None}
    await play_out(again.match, players)
    assert await deals_of(players, again.match) == ["proven", "proven"]

    terms = {"game": "liars_dice", "stake": 37, "options": OVER_DAYS}
    ticket, _ = [await player.take_ticket(**terms) for player in players]

    async def matched():
        return (await ann.ticket(ticket.id)).match

    await started(hall, match := await eventually(matched))
    await hall.admin.request("POST", f"/v1/admin/matches/{match}/call-off", {"reason": "a test"})

    async def warned():
        return ann.shuffles.warnings

    assert await eventually(warned) == [DealWarning(match, None, "called_off_after_reveal")]
    assert (await verdict_of(ann, match)).warnings == ["called_off_after_reveal"]


async def test_each_deck_of_poker_gets_a_reveal_of_its_own(hall):
    ann, bob = players = await hall.players(2)
    match = (await bob.join((await ann.open_table("poker", options=OVER_DAYS)).id)).match
    await players[(await started(hall, match)).to_act[0]].move(match, "fold")

    async def second_hand():
        return (await ann.match(match)).view["hand"]["number"] == 2

    await eventually(second_hand)
    await bob.move(match, "resign")
    assert [each.deck for each in ann.shuffles.kept(match)] == [1, 2]
    assert await deals_of(players, match) == ["proven", "proven"]


async def test_a_tournament_match_is_proven(hall):
    ann, bob = players = await hall.players(2)
    cup = await ann.tournaments.create("Cup", "twenty_one", "knockout", options=OVER_DAYS)
    for player in players:
        await player.tournaments.join(cup.id)
    await ann.tournaments.start(cup.id)

    async def paired():
        return (await ann.engagements()).matches

    await started(hall, match := (await eventually(paired))[0].match)
    await bob.move(match, "resign")
    assert await deals_of(players, match) == ["proven", "proven"]


async def test_sitting_in_a_room_pledges_for_hand_after_hand(hall):
    room = await new_room(hall)
    players = await seat_players(hall, 2, room)
    await play_to_hand(2, players, lambda _: "fold", room)
    match = (await until(players[0], lambda seen: seen.shuffle, room)).match
    kept = players[0].shuffles.kept(match)
    for player in players:
        await player.room_move(room, "stand")
    assert kept
    assert len({each.pledge for each in kept}) == len({each.commitment for each in kept}) == len(kept)


async def test_a_client_that_lost_its_secret_can_say_so_and_everyone_is_told(hall):
    ann, bob = await hall.players(2)
    table = await ann.open_table("ludo", options=OVER_DAYS)
    await ann.close()
    match = (await bob.join(table.id)).match
    seen = Snapshot.model_validate(await hall.spectator.request("GET", f"/v1/matches/{match}"))
    assert (seen.view, seen.to_act, seen.shuffle.awaiting) == ({}, [], [0])

    later = hall.client(ann.token)
    assert [each.your_turn for each in (await later.engagements()).matches] == [True]
    assert (await later.match(match)).shuffle.awaiting == [0]
    assert later.shuffles.warnings == [DealWarning(match, None, "secret_elsewhere")]
    assert (await later.move(match, "reveal none")).shuffle.left_out == [0]
    await bob.move(match, "resign")
    assert bob.shuffles.warnings == [DealWarning(match, None, "left_out")]
    assert (await verdict_of(bob, match)).why == "left_out"


async def test_without_chance_or_without_a_pledge_there_is_no_shuffle(hall):
    ann, bob = await hall.players(2)
    running = asyncio.all_tasks()
    chess = await bob.join((await ann.open_table("chess")).id)
    assert (chess.pledges, (await ann.match(chess.match)).shuffle) == ((), None)

    ann, bob = (hall.client(each.token, pledges=False) for each in (ann, bob))
    match = (await bob.join((await ann.open_table("uno")).id)).match
    first = json.loads(await ann.download(match))["steps"][0]
    assert (first["shuffle"], len(first["view"]["hand"]) >= 7) == (None, True)
    assert asyncio.all_tasks() <= running
    await bob.move(match, "resign")
    verdict = await verdict_of(ann, match)
    assert (verdict.deal, verdict.why) == ("fixed", "no_pledge")
    await ann.move(chess.match, "abort")
