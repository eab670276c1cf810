"""Clocks and offers in a real hall, through the Python client."""

import io

import chess.pgn
import httpx

from stakehall.audit.fairness import verify
from stakehall.engine import Catalog
from stakehall.exports.download import Download
from tests.support.hall import eventually, refusal_of


async def test_two_people_take_a_move_back_and_agree_a_draw(hall):
    options = {"clock": "1 min + 1 s", "first": "host", "rated": False}
    match, (ann, bob) = await hall.match("chess", stake=0, options=options)
    for player, move in [(ann, "e2e4"), (bob, "f7f5"), (bob, "offer takeback"), (ann, "accept takeback")]:
        await player.move(match, move)
    await bob.move(match, "e7e5")
    offered = await bob.move(match, "offer draw")
    assert [(offer.seat, offer.kind) for offer in offered.offers] == [(1, "draw")]
    ending = await ann.move(match, "accept draw")

    assert (ending.state, ending.result.reason, ending.moves) == ("ended", "agreed", 3)
    assert "each turn adds 1 s" in (await ann.request("GET", f"/v1/matches/{match}/terms"))["guide"]["play"]
    async with httpx.AsyncClient(base_url=f"{ann.url}/v1/matches/{match}") as http:
        download = Download.decode((await http.get("download")).content)
        game = chess.pgn.read_game(io.StringIO((await http.get("download?format=pgn")).text))
    verdict = verify(download, Catalog.bundled())
    assert (verdict.problems, verdict.steps_rerun) == ([], ending.version)
    assert [(node.san(), round(1000 * node.clock())) for node in game.mainline()][-1] == (
        "e5",
        ending.clocks[1],
    )


async def test_a_bot_accepts_a_takeback_and_declines_a_draw(hall):
    ann = await hall.player()
    options = {"first": "host", "rated": False, "turn_time": "10m"}
    match = (await ann.open_table("four_in_a_row", bots=1, options=options)).match
    await ann.move(match, "d")

    async def answered():
        return None if (seen := await ann.match(match)).offers or not seen.legal else seen

    await eventually(answered)
    await ann.move(match, "offer takeback")
    assert (await eventually(answered)).events[-1] == {"type": "taken_back", "seat": 0, "moves": 2}
    await ann.move(match, "offer draw")
    assert (await eventually(answered)).events == [{"type": "offer_declined", "seat": 1, "kind": "draw"}]


async def test_tickets_take_options_and_a_clock_that_cannot_be_read_is_refused(hall):
    ann, bob = await hall.players(2)
    refused = await refusal_of(ann.take_ticket("checkers", options={"clock": "blitz"}))
    assert (refused.code, "like 5m+3s" in refused.detail) == ("invalid", True)
    ticket = await ann.take_ticket("checkers", options={"clock": "7+2"})
    await bob.take_ticket("checkers", options={"clock": "7M+2S"})

    async def matched():
        return (await ann.ticket(ticket.id)).match

    assert (await ann.move(await eventually(matched), "abort")).result.reason == "aborted"
