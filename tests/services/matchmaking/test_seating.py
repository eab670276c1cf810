"""A table's rules, pure."""

import pytest

from stakehall.engine import Catalog
from stakehall.engine.clocks import SHORT_TURN_MS
from stakehall.messages.records.lobby import Table
from stakehall.messages.refusals import Refusal
from stakehall_matchmaking import seating
from stakehall_matchmaking.pace import Pace
from stakehall_matchmaking.seating import SeatingContext

CATALOG = Catalog(None)


def table_of(*players, **fields):
    usual = dict(id="t", state="open", game="chess", stake=10, seats=2, options={}, opened_at=0)
    return Table(players=players, **usual | {"host": players[0], "expires_at": 100_000} | fields)


def at(table, now=0, away=(), **rules):
    in_force = CATALOG.module(table.game).config.rules.model_copy(update=rules)
    pace = Pace(is_hurried=getattr(in_force, "turn_time", 0) < SHORT_TURN_MS)
    return SeatingContext(now, in_force, pace, lambda: "0-match", 100_000, frozenset(away))


def cause_of_refusing(table, player):
    with pytest.raises(Refusal) as raised:
        seating.join(table, player, at(table))
    return raised.value.code, raised.value.facts.get("cause")


def test_the_revision_follows_the_terms_and_nothing_else():
    others = [{"game": "ludo"}, {"stake": 11}, {"seats": 3}, {"options": {"rules": ["chainable"]}}]
    assert len({table_of("ann", **terms).revision for terms in [{}, *others]}) == 5
    assert table_of("ann").revision == table_of("bob", "cat", opened_at=5).revision


@pytest.mark.parametrize(("state", "cause"), [("playing", "started_with_you"), ("ended", "match_over")])
def test_a_player_who_leaves_too_late_is_told_to_resign_only_while_the_match_is_in_play(state, cause):
    table = table_of("ann", "bob", state=state)
    with pytest.raises(Refusal) as raised:
        seating.leave(table, "bob", at(table))
    assert raised.value.facts == {"cause": cause}


def test_a_full_table_waits_for_an_absent_player_and_starts_on_their_return():
    table = table_of("ann")
    table = seating.join(table, "bob", at(table, away={"ann"})).table
    assert (table.state, table.players, table.away) == ("open", ("ann", "bob"), ("ann",))
    assert cause_of_refusing(table, "cat") == ("table_full", None)
    assert seating.pass_time(table, at(table, 1, away={"ann"})) is None
    assert seating.pass_time(table, at(table, 100_000, away={"ann"})).table.cause == "expired"
    back = seating.pass_time(table, at(table, 2)).table
    assert (back.state, back.away) == ("starting", ())


@pytest.mark.parametrize(("stake", "turn_time"), [(0, 60_000), (10, 120_000)])
def test_absence_does_not_hold_up_a_free_game_or_one_with_long_turns(stake, turn_time):
    table = table_of("ann", stake=stake)
    assert seating.join(table, "bob", at(table, away={"ann"}, turn_time=turn_time)).table.state == "starting"


def test_neither_the_host_nor_a_start_delay_nor_a_bot_starts_an_absent_player():
    ludo = table_of("ann", "bob", game="ludo", seats=3)
    asked = seating.start(ludo, "ann", at(ludo, 5, away={"bob"})).table
    assert (asked.state, asked.away) == ("open", ("bob",))
    assert seating.pass_time(asked, at(ludo, 6)).table.state == "starting"
    assert seating.seat_bots(ludo, "ann", 1, at(ludo, away={"bob"})).table.state == "open"

    uno = table_of("ann", "bob", game="uno", seats=4, starts_at=20_000)
    waiting = seating.pass_time(uno, at(uno, 20_000, away={"bob"})).table
    assert (waiting.state, waiting.away) == ("open", ("bob",))
    assert seating.pass_time(waiting, at(uno, 30_000)).table.state == "starting"


def test_seats_that_no_invitation_waits_for_are_open_until_the_start():
    table = table_of("ann", game="ludo", seats=4, invited=("bob",), open_seats=True)
    assert cause_of_refusing(seating.changed(table, open_seats=False), "cat") == ("forbidden", "not_invited")
    for stranger in ("cat", "dan"):
        table = seating.join(table, stranger, at(table)).table
    assert cause_of_refusing(table, "eve") == ("forbidden", "not_invited")
    assert seating.join(table, "bob", at(table)).table.state == "starting"
    declined = seating.decline(table, "bob", at(table)).table
    assert seating.join(declined, "eve", at(table)).table.state == "starting"
    assert not seating.admits(seating.changed(declined, state="playing"), "eve")


def test_a_rematch_that_one_declines_goes_on_only_if_the_rest_can_play():
    ludo = table_of("ann", "bob", game="ludo", seats=3, invited=("bob", "cat"), rematch_of="0-old")
    ludo = seating.decline(ludo, "cat", at(ludo)).table
    assert cause_of_refusing(ludo, "eve") == ("forbidden", "not_invited")
    assert seating.start(ludo, "ann", at(ludo)).table.state == "starting"

    truco = table_of("ann", game="truco", seats=4, invited=("bob", "cat", "dan"), rematch_of="0-old")
    assert seating.decline(truco, "dan", at(truco)).table.cause == "declined"


def test_a_refused_seat_has_its_true_cause():
    left = seating.leave(table_of("ann"), "ann", at(table_of("ann"))).table
    assert cause_of_refusing(left, "bob") == ("table_closed", "table_host_left")
    early = table_of("ann", "bob", game="ludo", seats=4, state="playing")
    assert cause_of_refusing(early, "cat") == ("table_full", "started")
    assert cause_of_refusing(seating.changed(early, state="ended"), "cat") == ("table_full", "match_over")
