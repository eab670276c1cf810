"""Quick match, on a real store."""

import asyncio
import subprocess
import sys
from collections import Counter
from contextlib import AsyncExitStack, contextmanager, suppress

from stakehall.service.roster import Roster
from stakehall.store import layout
from stakehall.store.streams import ask_jetstream
from stakehall.messages.calls.lobby import FindTicket, TakeTicket
from stakehall.messages.calls.replicas import Alive
from stakehall.messages.records.stakes import MatchProposed
from stakehall.messages.refusals import Unavailable
from stakehall.service import Escrows
from tests.support.hall import Services, environment, eventually, refusal_of, services_on, start_match
from tests.support.lobby import CORE, beat, listening, state_is


async def test_two_tickets_become_one_match_and_both_players_are_told(hall):
    ann, bob = await hall.players(2)
    async with listening(ann) as heard:
        ticket = await ann.take_ticket("checkers", 41, id="mine")
        assert (await ann.engagements()).tickets == [ticket]
        await bob.take_ticket("checkers", 41)
        match = (await heard.frame("ticket", lambda frame: frame["ticket"]["match"]))["ticket"]["match"]
        assert (await heard.frame("match_started"))["match"] == match

    assert set((await ann.match(match)).players) == {ann.username, bob.username}
    assert (await ann.take_ticket("checkers", 41, id="mine")).match == match
    assert (await refusal_of(ann.cancel_ticket(ticket.id))).code == "already_matched"


async def test_a_cancelled_ticket_is_passed_over_and_only_its_holder_cancels_it(hall):
    ann, bob, cat = await hall.players(3)
    ticket = await ann.take_ticket("checkers", 42)
    assert (await refusal_of(bob.cancel_ticket(ticket.id))).code == "not_found"
    assert (await ann.cancel_ticket(ticket.id)).state == "cancelled"
    ticket, _ = await bob.take_ticket("checkers", 42), await cat.take_ticket("checkers", 42)
    ticket = await eventually(lambda: state_is(bob.ticket(ticket.id), "matched"))
    assert set((await bob.match(ticket.match)).players) == {bob.username, cat.username}


async def test_a_player_waits_on_when_their_opponent_has_spent_the_stake(hall):
    ann, bob, cat = await hall.players(3)
    spent = await ann.take_ticket("checkers", 943)
    taking = {"id": spent.id, "chips": -100, "reason": "a fine"}
    await hall.admin.request("POST", f"/v1/admin/accounts/{ann.username}/adjustments", taking)
    kept = await bob.take_ticket("checkers", 943)
    await eventually(lambda: state_is(ann.ticket(spent.id), "unfunded"))
    assert (await refusal_of(ann.take_ticket("checkers", 943))).code == "insufficient_funds"
    await cat.take_ticket("checkers", 943)
    await eventually(lambda: state_is(bob.ticket(kept.id), "matched"))


async def test_a_match_that_starts_withdraws_its_players_other_tickets(hall):
    ann, bob = await hall.players(2)
    chess, ludo = await ann.take_ticket("chess", 47), await ann.take_ticket("ludo", 47)
    await bob.take_ticket("chess", 47)
    await eventually(lambda: state_is(ann.ticket(chess.id), "matched"))
    withdrawn = await ann.ticket(ludo.id)
    assert (withdrawn.state, withdrawn.cause) == ("cancelled", "other_match")

    small, large = await ann.take_ticket("ludo", 47), await ann.take_ticket("ludo", 947)
    assert await start_match([bob, ann], stake=100)
    assert [(await ann.ticket(each.id)).state for each in (small, large)] == ["cancelled", "unfunded"]


async def test_a_ticket_carries_its_holders_rating_at_that_game(hall):
    ann, bob = await hall.players(2)
    await beat(ann, bob, "reversi")
    (score,) = (await ann.scores(ann.username)).scores
    assert (await ann.take_ticket("reversi", 44)).rating == score.rating > 1000
    assert (await ann.take_ticket("gomoku", 44)).rating == 1000


async def test_the_queue_goes_on_after_its_records_have_expired(nats_url, tmp_path):
    async with services_on(nats_url, tmp_path, CORE) as (services, hall), services.context() as context:
        ann, bob = await hall.players(2)
        await ann.cancel_ticket((await ann.take_ticket("chess")).id)
        await ask_jetstream(context.connection, f"STREAM.PURGE.{layout.tickets(context.connection).name}")
        ticket = await ann.take_ticket("chess")
        await services.stop("matchmaking")
        await services.start("matchmaking")
        await bob.take_ticket("chess")
        await eventually(lambda: state_is(ann.ticket(ticket.id), "matched"))


@contextmanager
def replica(nats_url, folder, **settings):
    command = [sys.executable, "-m", "stakehall_cli", "serve", "matchmaking", "--nats", nats_url]
    with subprocess.Popen(command, cwd=folder, env=environment(**settings)) as process:
        try:
            yield process
        finally:
            process.kill()


async def persist(context, call):
    async def once():
        with suppress(Unavailable):
            return await context.bus.call(call, timeout_s=3)

    return await eventually(once)


async def test_a_thousand_tickets_are_each_matched_once_though_a_replica_is_killed(nats_url, tmp_path):
    lines = [("chess", 2)] * 601 + [("ludo", 3)] * 200 + [("ludo", 4)] * 199
    left_over = {("chess", 2): 1, ("ludo", 3): 2, ("ludo", 4): 3}
    calls = [
        TakeTicket(player=f"p{n}", id="only", game=game, stake=0, seats=seats)
        for n, (game, seats) in enumerate(lines)
    ]
    services, roster, proposals = Services(nats_url, tmp_path, lease_time="3s"), Roster(silence_s=3), []

    def on_entry(entry):
        if isinstance(entry.request, MatchProposed):
            proposals.append((entry.match, entry.request.players))
        if len(proposals) == 40:
            working.kill()

    async with services.context() as context, AsyncExitStack() as stack:
        stack.push_async_callback(services.close)
        await services.start("wallet", "table", "history")
        stack.enter_context(context.bus.hearing(Alive, roster.hear))
        working = stack.enter_context(replica(nats_url, tmp_path, lease_time="3s"))
        await eventually(lambda: roster.is_served("matchmaking"))
        stack.enter_context(replica(nats_url, tmp_path, lease_time="3s"))
        await eventually(lambda: len(roster.replicas("matchmaking")) == 2)
        escrows = Escrows.shared(context, on_entry)
        stack.callback(asyncio.create_task(escrows.run()).cancel)
        await escrows.loaded.wait()

        taken = await asyncio.gather(*(persist(context, call) for call in calls))

        async def settled():
            finds = [FindTicket(ticket=ticket.id, player=ticket.player) for ticket in taken]
            tickets = await asyncio.gather(*(persist(context, find) for find in finds))
            return (
                Counter((t.game, t.seats) for t in tickets if t.state != "matched") == left_over and tickets
            )

        await eventually(lambda: sum(len(players) for _, players in proposals) >= 994, timeout_s=150)
        tickets = await eventually(settled)
        assert working.poll() == -9

    seated = sorted((player, match) for match, players in proposals for player in players)
    assert seated == sorted((ticket.player, ticket.match) for ticket in tickets if ticket.match)
    assert Counter(ticket.state for ticket in tickets) == {"matched": 994, "waiting": 6}
