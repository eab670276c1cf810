"""A mistake in a program that uses the Python client is refused at once, and says what is wrong."""

import asyncio

from stakehall.client import Client, Live
from tests.support.hall import refusal_of, start_match


async def test_what_the_hall_could_not_read_is_refused_at_once(hall):
    ann, bob = await hall.player(), await hall.player()
    match, link = await start_match([ann, bob], "tictactoe"), f"{hall.url}/#/watch/{'k' * 64}"
    bare_url = hall.url.removeprefix("http://")
    async with asyncio.timeout(5), ann.live() as live, Client(bare_url) as astray:
        for call, words in [
            (live.move(match, "a" * 201), "200"),
            (live.move(None, "a1"), "match"),
            (anext(live.watch(None)), "not an id"),
            (anext(live.watch(match, key=link)), "not a key"),
            (anext(ann.tournaments.watch(live, "t-1", key=link)), "not a key"),
            (astray.games(), "write one like http://"),
            (Live(bare_url).__aenter__(), "write one like http://"),
            (hall.client(f"{ann.token}\n").wallet(), "line break"),
        ]:
            detail = (await refusal_of(call)).detail
            assert words in detail and ann.token not in detail


async def test_a_tournament_is_watched_until_its_last_watcher_on_a_socket_stops(hall):
    ann = await hall.player()
    cup = await ann.tournaments.create("Cup", "chess", "swiss")
    async with asyncio.timeout(5), ann.live() as live:
        staying, going = (ann.tournaments.watch(live, cup.id) for _ in range(2))
        await anext(staying), await anext(going)
        await going.aclose()
        await ann.tournaments.cancel(cup.id)
        assert [each async for each in staying][-1].ended_at
