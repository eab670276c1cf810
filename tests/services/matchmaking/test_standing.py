from stakehall.messages.calls.lobby import ListStanding, PlaceStanding, RemoveStanding
from stakehall.messages.calls.wallet import AskEscrows, EscrowNews
from stakehall.messages.records.lobby import StandingTerms
from tests.simulation.hall import SECOND, VirtualHall, refusal


def place(hall, game="gomoku", stake=20, seats=2, name="corner"):
    return hall.call(
        PlaceStanding(name=name, terms=StandingTerms(game=game, stake=stake, seats=seats, options={}))
    )


def test_a_standing_table_reopens_after_each_match_until_it_is_removed(virtual_hall):
    hall = virtual_hall
    (ann, bob), table = hall.players(2), place(hall).id
    ann.join(table)
    assert ann.leave(table).state == "open"

    ann.join(table)
    first = bob.join(table).match
    (listed,) = ann.tables(game="gomoku", standing=True).tables
    assert (listed.state, listed.match) == ("playing", first)
    ann.move(first, "resign")
    hall.wait(SECOND)
    assert (ann.table(table).state, ann.table(table).players) == ("open", ())

    bob.join(table)
    second = ann.join(table).match
    hall.call(RemoveStanding(name="corner"))
    assert ann.table(table).match == second != first
    ann.move(second, "resign")
    hall.wait(SECOND)
    assert ann.table(table).state == "closed"


def test_whoever_has_seen_the_match_end_is_seated_for_the_next_before_the_lobby_hears(virtual_hall):
    hall = virtual_hall
    (ann, bob), table = hall.players(2), place(hall).id
    hall.network.hearers[EscrowNews].clear()
    for _ in range(3):
        joined = ann.join(table)
        assert (joined.state, joined.players) == ("open", (ann.name,))
        ann.move(bob.join(table).match, "resign")


def test_a_deposed_wallet_that_never_knew_of_the_match_does_not_clear_the_table(virtual_hall):
    hall = virtual_hall
    (ann, bob, cat), table = hall.players(3), place(hall).id
    stale = hall.call(AskEscrows(match="0-none")).encode()
    ann.join(table)
    match = bob.join(table).match
    hall.stop("wallet")
    hall.network.serve("wallet", lambda call, reply_to: hall.network.answer(call, reply_to, stale))

    assert refusal(cat.join, table).code == "table_full"
    assert cat.table(table).match == match


def test_new_terms_clear_the_seats_and_the_same_terms_do_not(virtual_hall):
    ann = virtual_hall.player()
    ann.join(place(virtual_hall, stake=10).id)
    assert place(virtual_hall, stake=10).players == (ann.name,)
    assert place(virtual_hall, stake=500).players == ()


def test_a_seat_is_refused_on_terms_that_have_changed_since_the_player_looked(virtual_hall):
    ann, seen = virtual_hall.player(), place(virtual_hall, stake=10)
    place(virtual_hall, stake=400)

    assert refusal(ann.join, seen.id, seen.revision).code == "terms_changed"
    now = ann.table(seen.id)
    assert (now.stake, now.players) == (400, ())
    assert ann.join(now.id, now.revision).players == (ann.name,)


def test_configured_and_placed_tables_outlive_a_restart_in_mid_match():
    configured = {"main": {"game": "chess", "stake": 5}, "typo": {"game": "chesss", "stake": 5}}
    hall = VirtualHall(save_every=3, standing_tables=configured).start()
    ann, bob = hall.players(2)
    ann.join(place(hall, "ludo", 0, 4, name="side").id)
    ann.join("standing-main")
    match = bob.join("standing-main").match

    hall.stop("matchmaking")
    ann.move(match, "resign")
    hall.start("matchmaking")
    hall.wait(SECOND)

    tables = [(each.standing, each.state, each.players) for each in ann.tables().tables]
    assert tables == [("main", "open", ()), ("side", "open", (ann.name,))]
    main, side, typo = hall.call(ListStanding()).tables
    assert (main.source, main.problem, side.source) == ("settings", None, "admin")
    assert "did you mean chess" in typo.problem
    assert refusal(hall.call, RemoveStanding(name="main")).code == "forbidden"
