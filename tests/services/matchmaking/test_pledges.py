"""A pledge follows its player from the lobby to their seat."""

from stakehall.messages.calls import lobby

ONE, TWO, THREE = (digit * 64 for digit in "123")


def join(hall, table, player, pledge):
    return hall.call(lobby.JoinTable(table=table.id, player=player.name, pledge=pledge))


def test_a_pledge_leaves_with_its_player_and_another_device_may_replace_it(virtual_hall):
    ann, bob, cat, dan = virtual_hall.players(4)
    table = ann.open_table("ludo", seats=4, pledge=ONE)
    join(virtual_hall, table, bob, TWO)
    assert cat.join(table.id).pledges == (ONE, TWO, None)
    assert bob.leave(table.id).pledges == (ONE, None)
    assert ann.join(table.id).pledges == (ONE, None)
    assert join(virtual_hall, table, ann, THREE).pledges == (THREE, None)
    virtual_hall.restart("matchmaking")
    bob.join(table.id)
    match = dan.join(table.id).match
    assert join(virtual_hall, table, ann, ONE).pledges == (THREE, None, None, None)
    assert ann.look(match).shuffle.pledges == [THREE, None, None, None]


def test_a_second_ticket_in_the_same_line_replaces_the_pledge(virtual_hall):
    ann, bob = virtual_hall.players(2)
    for number, (player, pledge) in enumerate([(ann, ONE), (ann, TWO), (ann, None), (bob, THREE)]):
        terms = {"game": "twenty_one", "stake": 0, "seats": 2, "pledge": pledge}
        ticket = virtual_hall.call(lobby.TakeTicket(player=player.name, id=str(number), **terms))
    seen = bob.look(bob.ticket(ticket.id).match)
    assert dict(zip(seen.players, seen.shuffle.pledges, strict=True)) == {ann.name: TWO, bob.name: THREE}


def test_a_late_player_who_comes_during_the_shuffle_is_dealt_in_after_it(virtual_hall):
    ann, bob, cat = virtual_hall.players(3)
    table = ann.open_table("uno", seats=3, pledge=ONE)
    bob.join(table.id)
    match = ann.start(table.id).match
    assert cat.look(match).view == {}
    join(virtual_hall, table, cat, TWO)
    seen = cat.look(match)
    assert (seen.seat, seen.shuffle.pledges, seen.shuffle.left_out) == (2, [ONE, None], [0])


def test_a_game_without_chance_stores_no_pledge(virtual_hall):
    ann, bob = virtual_hall.players(2)
    table = join(virtual_hall, ann.open_table("chess", pledge=ONE), bob, TWO)
    assert (table.pledges, ann.look(table.match).shuffle) == ((), None)
    assert all(ONE not in entry.model_dump_json() for entry in virtual_hall.entries())
