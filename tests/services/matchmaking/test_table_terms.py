"""A table's options, on their way through tables, tickets and rematches to the match."""

import pytest

from stakehall.messages.calls.lobby import AskOverview, PlaceStanding
from stakehall.messages.calls.table import AskTerms
from stakehall.messages.records.lobby import StandingTerms
from tests.simulation.hall import refusal


def starter(hall, match):
    seen = hall.spectator.look(match)
    return seen.players[seen.to_act[0]]


def test_the_match_is_played_on_the_terms_that_the_table_showed(virtual_hall):
    ann, bob = virtual_hall.players(2)
    table = ann.open_table("gomoku", options={"clock": "5+3", "first": "Rival", "rated": "no", "size": "9"})
    assert table.options == {"clock": "5m+3s", "first": "rival", "rated": False, "size": 9}

    seen = bob.look(bob.join(table.id).match)
    assert (seen.clocks, seen.to_act, len(seen.legal)) == ([300_000] * 2, [seen.seat], 81)
    assert virtual_hall.entries()[-1].request.options["rated"] is False


@pytest.mark.parametrize(("stake", "rated", "may"), [(0, False, True), (10, False, False), (0, True, False)])
def test_takebacks_are_for_free_unrated_tables(virtual_hall, stake, rated, may):
    match, (ann, _) = virtual_hall.match(stake=stake, options={"rated": rated, "first": "host"})
    assert ("offer takeback" in ann.move(match, "d").may) == may


def test_a_bad_option_is_refused_by_its_own_name(virtual_hall):
    refused = refusal(virtual_hall.player().open_table, "uno", options={"rules": "chainabel"})
    assert (refused.code, refused.detail[:16]) == ("invalid", "options: rules: ")


def test_quick_match_pairs_only_equal_terms(virtual_hall):
    typed = [
        {"clock": "5+3"},
        {"clock": "5+0"},
        {},
        {"clock": "300s + 3 s", "rated": True},
        {"turn_time": "60s"},
    ]
    players = virtual_hall.players(len(typed))
    tickets = [
        each.take_ticket("chess", options=options) for each, options in zip(players, typed, strict=True)
    ]

    matches = [each.ticket(ticket.id).match for each, ticket in zip(players, tickets, strict=True)]
    assert matches[0] == matches[3] != matches[2] == matches[4]
    assert [match and players[0].look(match).clocks for match in matches[:3]] == [[300_000] * 2, None, None]
    assert [queue.options for queue in virtual_hall.call(AskOverview()).queues] == [{"clock": "5m"}]


def test_a_ticket_cannot_ask_to_start(virtual_hall):
    refused = refusal(virtual_hall.player().take_ticket, "chess", options={"first": "host"})
    assert "a quick match has no host" in refused.detail


@pytest.mark.parametrize("options", [{}, {"clock": "1m", "first": "host"}])
def test_each_rematch_keeps_the_terms_and_swaps_who_starts_whoever_asks(virtual_hall, options):
    match, (ann, bob) = virtual_hall.match(options=options)
    for host, rival in ((ann, bob), (ann, bob), (bob, ann), (bob, ann), (ann, bob)):
        before = starter(virtual_hall, match)
        host.move(match, "resign")
        host.rematch(match)
        match = (table := rival.rematch(match)).match
        assert starter(virtual_hall, match) != before
        assert table.options.get("first", table.first) == table.first
        assert bool(virtual_hall.call(AskTerms(match=match, viewer=host.name)).play.clock) == bool(options)


def test_a_standing_tables_options_are_spelt_as_any_others(virtual_hall):
    terms = StandingTerms(game="chess", stake=0, seats=2, options={"rated": "off", "clock": "3+2"})
    table = virtual_hall.call(PlaceStanding(name="blitz", terms=terms))
    assert table.options == {"rated": False, "clock": "3m+2s"}


def test_the_table_of_an_old_match_is_forgotten_and_still_found_in_play(virtual_hall, monkeypatch):
    monkeypatch.setattr("stakehall_matchmaking.state.PLAYING_TABLES_KEPT", 1)
    monkeypatch.setattr("stakehall_matchmaking.state.PAST_TABLES_KEPT", 1)
    ann, bob, cy = virtual_hall.players(3)
    tables = [ann.open_table("uno", seats=3, options={"turn_time": "1d"}) for _ in range(3)]
    for table in tables:
        bob.join(table.id)
        ann.start(table.id)
    assert not virtual_hall.core("matchmaking").state.last_change(tables[0].id)

    joined = cy.join(tables[0].id)
    assert (joined.state, len(ann.table(joined.id).players)) == ("playing", 3)
    for player in (ann, bob):
        player.move(joined.match, "resign")
    assert ann.table(joined.id).state == "ended"
