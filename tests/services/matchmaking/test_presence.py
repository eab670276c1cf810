"""Nobody who has left is staked."""

from stakehall.log import Blobs
from stakehall_matchmaking.presence import LobbyPresence, SavedPresence
from tests.support.hall import eventually, services_on
from tests.support.lobby import CORE, listening, state_is


def test_only_a_player_who_had_a_socket_can_be_away():
    attendance = LobbyPresence(15_000)
    attendance.note_sockets(["ann"], 0)
    attendance.note_request("curl", 0)
    assert attendance.away(["ann", "curl"], 14_999) == set()
    assert attendance.away(["ann", "curl"], 15_000) == {"ann"}


def test_a_request_shows_that_a_player_is_there():
    attendance = LobbyPresence(15_000)
    attendance.note_sockets(["ann", "bob"], 0)
    attendance.note_request("ann", 10_000)
    attendance.note_request("bob", 20_000)
    assert attendance.away(["ann", "bob"], 24_999) == set()
    assert attendance.away(["ann", "bob"], 10**9) == {"ann"}


def test_a_restart_keeps_who_is_away_and_gives_the_rest_their_full_time():
    before, after = LobbyPresence(15_000), LobbyPresence(15_000)
    before.note_sockets(["ann", "idle"], 0)
    before.note_sockets(["bob"], 10_000)
    before.forget_all_but({"ann", "bob", "curl"}, 20_000)
    assert before.away(["ann", "idle"], 20_000) == {"ann"}
    after.restore(before.saved({"ann", "bob", "curl"}, 20_000), 500)
    assert after.away(["ann", "bob", "curl"], 500) == {"ann"}
    assert after.away(["ann", "bob", "curl"], 15_500) == {"ann", "bob"}


async def test_whatever_ends_a_players_login_withdraws_their_tickets_and_seats(hall):
    host, *leavers = await hall.players(4)
    shared = await host.open_table("ludo", 400, seats=4)
    ann, bob, cat = leavers
    ban = {"player": cat.username, "account_only": True, "minutes": 1}
    for player, leave in [
        (ann, ann.log_out),
        (bob, lambda: hall.admin.request("POST", f"/v1/admin/accounts/{bob.username}/password")),
        (cat, lambda: hall.admin.request("POST", "/v1/admin/bans", ban)),
    ]:
        own = await player.open_table("chess", 400)
        await player.join(shared.id)
        await player.take_ticket("chess", 503)
        await leave()
        assert (await host.table(own.id)).state == "closed"
        assert (await host.table(shared.id)).players == (host.username,)
        assert 503 not in [queue["stake"] for queue in (await host.request("GET", "/v1/lobby"))["queues"]]
    await host.leave(shared.id)


async def test_a_table_and_a_ticket_wait_for_a_player_whose_socket_has_gone(nats_url, tmp_path):
    async with services_on(nats_url, tmp_path, CORE, away_after="900ms") as (services, hall):
        ann, bob, cat, dan, eve = await hall.players(5)
        async with listening(eve):
            kept = await eve.open_table("chess", 400)
            async with listening(cat), listening(ann):
                ticket, table = await cat.take_ticket("chess", 500), await ann.open_table("chess", 400)
            saved = Blobs(services.contexts["gateway"].connection, "ATTENDANCE", SavedPresence)

            async def both_are_away():
                return len((await saved.load() or SavedPresence()).away) == 2

            await eventually(both_are_away)
            assert (await eve.table(kept.id)).away == ()
        await services.stop("matchmaking")
        await services.start("matchmaking")

        await dan.take_ticket("chess", 500)
        table = await bob.join(table.id)
        assert (table.state, table.away) == ("open", (ann.username,))
        assert (await cat.ticket(ticket.id)).state == "waiting"
        assert (await ann.wallet()).held == 0

        async with listening(ann), listening(cat):
            await eventually(lambda: state_is(bob.table(table.id), "playing"))
            await eventually(lambda: state_is(cat.ticket(ticket.id), "matched"))
