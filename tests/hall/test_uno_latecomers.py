"""Uno's start delay, and joining a match that is in play."""

import asyncio

import pytest

from stakehall.client import Balance
from stakehall.messages.calls.table import JoinLate
from tests.support.audit import assert_clean_audit
from tests.support.folders import lay_out
from tests.support.hall import eventually, play_out, refusal_of, services_on
from tests.support.stored import commits_of

DELAY_MS = 300
UNTOUCHED = Balance(available=1000, held=0)


@pytest.fixture
async def own_hall(nats_url, tmp_path):
    modules = lay_out(tmp_path / "modules", {"uno/config.yml": f"start_delay: {DELAY_MS}ms\nturn_time: 10m"})
    async with services_on(nats_url, tmp_path, modules=modules) as both:
        yield both


async def started(hall, seats):
    """A table for more, once its start delay has dealt two players in."""
    players = await hall.players(2)
    table = await players[0].open_table("uno", 100, seats=seats)
    waiting = await players[1].join(table.id)
    assert (table.starts_at, waiting.state) == (None, "open")
    assert waiting.starts_at >= table.opened_at + DELAY_MS

    async def playing():
        now = await players[0].table(table.id)
        return now.match and now

    table = await eventually(playing)
    assert (await players[0].history(table.match))[0].at >= waiting.starts_at
    return table, players


async def play_until(wanted, match, players):
    """Each draws while they can, and so nobody wins, but a card that brings a penalty is played."""
    while not wanted((snapshot := await players[0].match(match)).view):
        player = players[snapshot.to_act[0]]
        legal = (await player.match(match)).legal
        attacks = [move for move in legal if "+" in move and wanted is is_busy]
        await player.move(match, (attacks or [move for move in ("pe", "pa") if move in legal] or legal)[0])


def is_busy(view):
    return bool(view["penalty"]) or view["colour"] is None


def is_calm(view):
    return not is_busy(view)


async def test_a_latecomer_pays_the_stake_is_dealt_in_and_plays_for_the_larger_pot(own_hall, nats_url):
    _, hall = own_hall
    table, players = await started(hall, seats=3)
    late, later, poor = await hall.players(3)
    await play_until(is_calm, table.match, players)
    await (await hall.player()).join((await poor.open_table("tictactoe", 950)).id)
    assert (await refusal_of(poor.join(table.id))).code == "insufficient_funds"

    for _ in range(2):  # asking again costs nothing more
        assert (await late.join(table.id)).players == (*table.players, late.username)
        assert await late.wallet() == Balance(available=900, held=100)
    assert (await refusal_of(later.join(table.id))).code == "table_full"
    assert await later.wallet() == UNTOUCHED
    dealt = await late.match(table.match)
    assert dealt.seat == 2
    assert len(dealt.view["hand"]) >= 7

    ending, *_ = await play_out(table.match, [*players, late])

    assert (sorted(ending.result.payouts), ending.result.fee) == ([0, 0, 285], 15)
    assert await late.wallet() == Balance(available=900 + ending.result.payouts[2], held=0)
    await assert_clean_audit(nats_url)


async def test_a_latecomer_is_told_to_wait_while_a_penalty_is_pending(own_hall):
    _, hall = own_hall
    table, players = await started(hall, seats=3)
    late = await hall.player()
    await play_until(is_busy, table.match, players)

    refusal = await refusal_of(late.join(table.id))

    assert "join again after this turn" in refusal.detail
    assert (refusal.code, refusal.facts["cause"]) == ("table_full", "turn_pending")
    assert await late.wallet() == UNTOUCHED
    await play_until(is_calm, table.match, players)
    assert late.username in (await late.join(table.id)).players


@pytest.mark.parametrize("meanwhile", ["the match ends", "a penalty comes up"])
async def test_a_stake_comes_back_if_the_moment_passes_before_the_wallet_answers(
    own_hall, nats_url, meanwhile
):
    services, hall = own_hall
    table, players = await started(hall, seats=3)
    late, context = await hall.player(), services.contexts["table"]
    await play_until(is_calm, table.match, players)
    late_id = await services.player_id(late.username)

    async def has(kind):
        commits = await commits_of(context.connection, table.match)
        return kind in [request.type for commit in commits for request in commit.requests or ()]

    # Matchmaking would first ask the wallet for the balance, so the table is asked directly.
    await services.stop("wallet")
    joining = asyncio.create_task(
        refusal_of(context.bus.call(JoinLate(match=table.match, player=late_id, seats=3)))
    )
    await eventually(lambda: has("stake_added"))
    if meanwhile == "the match ends":
        await players[0].move(table.match, "resign")
    else:
        await play_until(is_busy, table.match, players)
    await services.start("wallet")
    await joining
    if meanwhile != "the match ends":
        await eventually(lambda: has("stake_returned"))
        await players[0].move(table.match, "resign")

    async def paid():
        return await players[1].wallet() == Balance(available=1090, held=0)

    await eventually(paid)
    assert await late.wallet() == UNTOUCHED
    assert (await late.match(table.match)).players == list(table.players)
    await assert_clean_audit(nats_url, live=0, held=0)
