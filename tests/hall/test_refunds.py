"""The admin's three ways of putting chips right."""

import asyncio

import orjson
import pytest

from stakehall.client import Balance
from tests.support.desk import FOR_A_MATCH, trail_of
from tests.support.hall import eventually, refusal_of, services_on, stakehall


def refund(hall, match, verb, reason="a dispute"):
    return hall.admin.request("POST", f"/v1/admin/matches/{match}/{verb}", {"reason": reason})


def adjust(hall, player, chips, id):
    body = {"id": f"{player.username} {id}", "chips": chips, "reason": "goodwill"}
    return hall.admin.request("POST", f"/v1/admin/accounts/{player.username}/adjustments", body)


async def is_on_statement(player, kind, chips, reason):
    lines = (await player.request("GET", "/v1/wallet/statement"))["lines"]
    return (kind, chips, reason) in [(line["kind"], line["chips"], line["reason"]) for line in lines]


async def won_match(hall):
    match, (winner, loser) = await hall.match(stake=100)
    await loser.move(match, "resign")
    return match, winner, loser


async def test_a_live_match_is_called_off_once_with_the_admins_words(hall):
    match, players = await hall.match(stake=100)
    assert (await refusal_of(refund(hall, match, "reverse"))).code == "invalid"
    assert (await refusal_of(refund(hall, match, "call-off", " "))).code == "invalid"

    entry = await refund(hall, match, "call-off")

    assert (entry["request"]["reason"], entry["request"]["note"]) == ("admin", "a dispute")
    assert await refund(hall, match, "call-off") == entry
    assert (await refusal_of(refund(hall, match, "call-off", "other words"))).code == "already_done"
    assert "nothing to reverse" in (await refusal_of(refund(hall, match, "reverse"))).detail
    assert (await hall.spectator.match(match)).state == "called_off"
    assert [await player.wallet() for player in players] == [Balance(available=1000, held=0)] * 2
    assert [action["facts"]["reason"] for action in await trail_of(hall, match=match)] == ["a dispute"]
    await eventually(lambda: is_on_statement(players[0], "match_ended", 100, "a dispute"))


@pytest.mark.parametrize("how", ["call-off", "reverse"])
async def test_a_room_is_never_called_off_or_reversed(hall, how):
    room = (await hall.spectator.room("any")).match

    refusal = await refusal_of(refund(hall, room, how))

    assert refusal.code == "invalid" and "adjust" in refusal.detail
    assert (await hall.spectator.match(room)).state == "playing"


async def test_a_settled_match_is_reversed_once_however_many_ask_at_once(hall):
    match, winner, loser = await won_match(hall)
    assert (await refusal_of(refund(hall, match, "call-off"))).code == "match_over"

    first, *others = await asyncio.gather(*(refund(hall, match, "reverse") for _ in range(4)))

    assert others == [first] * 3
    assert dict(first["postings"]) == {winner.username: -90, loser.username: 100, "hall:fees": -10}
    assert first["covered"] is None
    assert (await refusal_of(refund(hall, match, "reverse", "again"))).code == "already_done"
    assert [(await player.wallet()).available for player in (winner, loser)] == [1000, 1000]
    await eventually(lambda: is_on_statement(winner, "match_reversed", -90, "a dispute"))


async def test_an_adjustment_happens_once_and_never_overdraws(hall):
    player = await hall.player()
    assert await adjust(hall, player, 50, "one") == await adjust(hall, player, 50, "one")
    assert (await refusal_of(adjust(hall, player, 60, "one"))).code == "already_done"
    assert (await refusal_of(adjust(hall, player, -1051, "two"))).code == "insufficient_funds"
    assert (await refusal_of(adjust(hall, player, 0, "three"))).code == "invalid"
    assert (await player.wallet()).available == 1050
    await eventually(lambda: is_on_statement(player, "adjusted", 50, "goodwill"))


async def test_the_house_covers_a_spent_pot_and_the_audit_finds_nothing_amiss(nats_url, tmp_path):
    async with services_on(nats_url, tmp_path, FOR_A_MATCH) as (_, hall):
        match, winner, loser = await won_match(hall)
        await adjust(hall, winner, -1060, "spent")
        await refund(hall, (await hall.match())[0], "call-off", "a stuck table")

        entry = await refund(hall, match, "reverse")

        assert entry["covered"] == [[winner.username, 60]]
        assert dict(entry["postings"])["hall:house"] == -60
        assert [(await player.wallet()).available for player in (winner, loser)] == [0, 1000]
    audited = stakehall("audit", "--nats", nats_url, "--json")
    assert orjson.loads(audited.stdout)["problems"] == []
    assert [
        words for words in ("a dispute", "goodwill", "a stuck table") if words not in audited.stdout
    ] == []
