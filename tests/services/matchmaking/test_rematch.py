import asyncio

from tests.support.hall import refusal_of, start_match
from tests.support.lobby import beat, listening, resign


async def test_everyone_who_asks_lands_at_one_table_on_the_same_terms(hall):
    players = await hall.players(2)
    match = await start_match(players, "uno", 25, options={"rules": ["chainable"]})
    await resign(players[0], match)

    tables = await asyncio.gather(*(player.rematch(match) for player in players))

    assert tables[0].id == tables[1].id
    table = await players[0].rematch(match)
    assert (table.state, table.stake, table.options) == ("playing", 25, {"rules": ["chainable"]})
    assert set(table.players) == {player.username for player in players}
    assert table.rematch_of == match != table.match


async def test_the_other_is_told_and_an_offer_turned_down_can_be_made_again(hall):
    ann, bob = await hall.players(2)
    match = await beat(ann, bob)
    async with listening(bob) as heard:
        table = await ann.rematch(match)
        assert (await heard.frame("rematch_offered"))["table"]["id"] == table.id
    assert (await bob.decline(table.id)).state == "closed"

    again = await bob.rematch(match)
    assert (again.state, again.host, again.invited) == ("open", bob.username, (ann.username,))
    assert (await ann.join(again.id)).match


async def test_bots_come_along(hall):
    ann = await hall.player()
    table = await ann.seat_bots((await ann.open_table("chess")).id)
    await resign(ann, table.match)
    again = await ann.rematch(table.match)
    assert (again.state, again.players) == ("playing", table.players)


async def test_a_rematch_is_only_for_the_players_of_a_match_that_is_over(hall):
    match, (ann, _) = await hall.match()
    assert (await refusal_of(ann.rematch(match))).code == "match_in_play"
    await resign(ann, match)
    assert (await refusal_of((await hall.player()).rematch(match))).code == "not_seated"
    assert (await refusal_of(ann.rematch("0-nothing"))).code == "not_found"


async def test_a_match_whose_rematch_is_over_gets_a_new_offer(hall):
    ann, bob = await hall.players(2)
    match = await beat(ann, bob)
    await ann.rematch(match)
    first = await bob.rematch(match)
    await resign(ann, first.match)

    offer = await bob.rematch(match)
    assert (offer.state, offer.match, offer.players) == ("open", None, (bob.username,))
    assert (await ann.rematch(match)).match not in (None, first.match)
