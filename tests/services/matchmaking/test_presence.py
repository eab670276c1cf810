"""Nobody who has left is staked."""

from stakehall.messages.calls.lobby import Withdraw
from stakehall_matchmaking.presence import LobbyPresence
from tests.simulation.hall import SECOND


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


def test_a_withdrawal_takes_back_every_ticket_and_seat(virtual_hall):
    host, ann = virtual_hall.players(2)
    shared, own = host.open_table("ludo", 400, seats=4), ann.open_table("chess", 400)
    ann.join(shared.id)
    ticket = ann.take_ticket("chess", 500)

    virtual_hall.call(Withdraw(player=ann.name))

    assert (host.table(own.id).state, host.table(shared.id).players) == ("closed", (host.name,))
    assert ann.ticket(ticket.id).cause == "logged_out"


def test_a_table_and_a_ticket_wait_for_a_player_whose_socket_has_gone_even_over_a_restart(virtual_hall):
    hall = virtual_hall
    ann, bob, cat, dan, eve = hall.players(5)
    for player in (ann, cat, eve):
        player.open_socket()
    kept, table, ticket = (
        eve.open_table("chess", 400),
        ann.open_table("chess", 400),
        cat.take_ticket("chess", 500),
    )
    ann.has_socket = cat.has_socket = False
    hall.wait(17 * SECOND)
    assert eve.table(kept.id).away == ()
    hall.restart("matchmaking")

    dan.take_ticket("chess", 500)
    table = bob.join(table.id)
    hall.wait(SECOND)
    assert (table.state, table.away) == ("open", (ann.name,))
    assert (cat.ticket(ticket.id).state, ann.wallet()) == ("waiting", (1000, 0))

    ann.open_socket()
    cat.open_socket()
    hall.wait(SECOND)
    assert (bob.table(table.id).state, cat.ticket(ticket.id).state) == ("playing", "matched")
