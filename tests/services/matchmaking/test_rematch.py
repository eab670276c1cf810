from stakehall.messages.calls.lobby import Rematch
from tests.simulation.hall import refusal


def finished(hall, *terms, **options):
    match, players = hall.match(*terms, **options)
    players[0].move(match, "resign")
    return match, players


def test_everyone_who_asks_lands_at_one_table_on_the_same_terms(virtual_hall):
    match, players = finished(virtual_hall, "uno", 25, options={"rules": ["chainable"]})

    tables = virtual_hall.together(*(Rematch(match=match, player=player.name) for player in players))

    assert tables[0].id == tables[1].id
    table = players[0].rematch(match)
    assert (table.state, table.stake, table.options) == ("playing", 25, {"rules": ["chainable"]})
    assert set(table.players) == {player.name for player in players}
    assert table.rematch_of == match != table.match


def test_bots_come_along_at_their_level(virtual_hall):
    ann = virtual_hall.player()
    table = ann.seat_bots(ann.open_table("chess").id, level="hard")
    ann.move(table.match, "resign")
    again = ann.rematch(table.match)
    assert (again.state, again.players) == ("playing", table.players)


def test_a_rematch_is_only_for_the_players_of_a_match_that_is_over(virtual_hall):
    match, (ann, _) = virtual_hall.match()
    assert refusal(ann.rematch, match).code == "match_in_play"
    ann.move(match, "resign")
    assert refusal(virtual_hall.player().rematch, match).code == "not_seated"
    assert refusal(ann.rematch, "0-nothing").code == "not_found"


def test_a_match_whose_rematch_is_over_gets_a_new_offer(virtual_hall):
    match, (ann, bob) = finished(virtual_hall)
    ann.rematch(match)
    first = bob.rematch(match)
    ann.move(first.match, "resign")

    offer = bob.rematch(match)
    assert (offer.state, offer.match, offer.players) == ("open", None, (bob.name,))
    assert ann.rematch(match).match not in (None, first.match)
