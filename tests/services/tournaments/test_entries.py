"""Creating a tournament, entering it, and who may see it."""

import pytest

from stakehall.messages.calls.tournaments import (
    JoinTournament,
    ListTournaments,
    RemoveEntrant,
    StartTournament,
)
from stakehall.messages.calls.wallet import BookOnce
from stakehall.messages.records.privacy import ADMIN, link_holder
from stakehall.messages.records.stakes import AccountClosed, account_subject
from stakehall.messages.refusals import Refusal
from tests.simulation.hall import DAY, MINUTE, VirtualHall, refusal
from tests.support.tournaments import ORGANISER, Club


def cause_of(action, *arguments, **options):
    return refusal(action, *arguments, **options).facts["cause"]


@pytest.mark.parametrize(
    ("terms", "field"),
    [
        (dict(prizes=(60, 30)), "prizes"),
        (dict(rounds=21), "rounds"),
        (dict(format="knockout", rounds=3), "rounds"),
        (dict(game="uno", seats=4), "format"),
        (dict(game="poker_room"), "game"),
        (dict(format="knockout", seats=3), "seats"),
        (dict(options={"first": "host"}), "options"),
        (dict(options={"colour": "red"}), "options"),
        (dict(starts_at=1), "starts_at"),
        (dict(starts_at=2**50), "starts_at"),
    ],
)
def test_bad_terms_are_refused_by_name_and_nothing_is_stored(club, terms, field):
    refused = refusal(club.create, **terms)
    assert (refused.code, refused.detail.partition(":")[0]) == ("invalid", field)
    assert not club.hall.stream("tournaments").messages


def test_an_entry_keeps_to_the_games_limits_on_a_stake(club):
    club.hall.edit("four_in_a_row", max_stake=50)
    assert refusal(club.create, entry=51).detail == "entry: the most for four_in_a_row is 50"


def test_the_same_id_gives_the_same_tournament_and_another_organiser_another(club):
    made = club.create(id="mine")
    assert club.create(id="mine", name="Other") == made
    assert club.create(id="mine", organiser="ann").id != made.id


def test_an_entry_is_held_once_and_comes_back_on_leaving(club):
    club.create()
    ann = club.hall.player(100)
    first, second = club.hall.together(*[JoinTournament(tournament=club.id, player=ann.name)] * 2)
    assert first.players == second.players == club.join(ann).players == (ann.name,)
    assert ann.wallet() == (0, 100)

    assert club.leave(ann).players == club.leave(ann).players == ()
    assert ann.wallet() == (100, 0)


def test_an_entry_that_a_wallet_cannot_cover_is_refused_and_the_ledger_is_left_alone(club):
    club.create()
    ann = club.hall.player(99)
    entries = club.hall.entries()
    refused = refusal(club.join, ann)
    assert (refused.code, refused.detail) == ("insufficient_funds", "entry: it is 100, and you have 99")
    assert (club.shown().players, club.hall.entries()) == ((), entries)


def test_the_same_chips_enter_only_one_of_two_tournaments(club):
    ann = club.hall.player(100)
    joins = [JoinTournament(tournament=club.create().id, player=ann.name) for _ in range(2)]
    refused = [each.code for each in club.hall.together(*joins) if isinstance(each, Refusal)]
    assert (refused, ann.wallet()) == (["insufficient_funds"], (0, 100))


def test_a_start_waits_for_the_entries_that_the_wallet_has_yet_to_hold(club):
    hall, (late,) = club.hall, club.hall.players(1)
    club.gather(2)
    hall.stop("history")  # the join then waits a second for a rating, with its balance checked
    hall.send(JoinTournament(tournament=club.id, player=late.name))
    hall.stop("wallet")
    hall.wait(1500)
    started = hall.send(StartTournament(tournament=club.id, by=ORGANISER))
    hall.wait(500)
    assert not started
    hall.start("wallet")
    hall.wait(2000)
    assert late.name in club.shown().players
    assert club.shown().state == "playing"


def test_nobody_joins_one_that_is_full_started_or_over(club, monkeypatch):
    monkeypatch.setattr("stakehall_matchmaking.tournaments.shown.MOST_PLAYERS", {"swiss": 2})
    club.gather(2)
    late = club.hall.player()
    assert cause_of(club.join, late) == "tournament_full"
    club.start()
    assert cause_of(club.join, late) == "tournament_started"
    club.cancel()
    assert cause_of(club.join, late) == "tournament_over"
    assert late.wallet() == (1000, 0)


def test_a_held_entry_stops_an_erasure_and_a_ban_gives_it_back(club):
    (ann,) = club.gather(1)
    closing = BookOnce(subject=account_subject(ann.name), request=AccountClosed(player=ann.name))
    assert club.hall.call(closing).declined == "chips_held"
    club.hall.call(RemoveEntrant(player=ann.name))
    assert (club.shown().players, ann.wallet()) == ((), (1000, 0))


def test_one_that_waits_for_a_removed_organiser_or_for_ever_is_called_off(club):
    (ann,) = club.gather(1)
    club.hall.call(RemoveEntrant(player=ORGANISER))
    assert (club.shown().cause, ann.wallet()) == ("organiser", (1000, 0))

    (bob,) = club.gather(1)
    club.hall.step_clock(90 * DAY)
    club.hall.wait(MINUTE)
    assert (club.shown().cause, bob.wallet()) == ("expired", (1000, 0))


def test_a_private_one_and_its_matches_are_for_its_people_and_its_link(club):
    hall = club.hall
    ann, bob, cy, outsider = hall.players(4)
    link = link_holder(club.create(invite=(ann.name, bob.name, cy.name), private=True).key)
    assert cause_of(club.join, outsider) == cause_of(club.shown, link_holder("guess")) == "no_such_tournament"
    assert cause_of(club.join, outsider, key=club.shown().key) == "tournament_not_invited"
    for viewer in (ORGANISER, cy.name, ADMIN, link, outsider.name, ""):
        total = hall.call(ListTournaments(viewer=viewer, limit=1)).total
        assert total == (viewer not in (outsider.name, "")), viewer

    club.join(ann), club.join(bob)
    match = club.start().rounds[0].pairings[0].match
    assert cy.look(match).seat is None
    assert refusal(outsider.look, match).code == "not_found"


def test_an_invited_player_may_decline_and_still_join(club):
    ann, bob, outsider = club.hall.players(3)
    club.create(invite=(ann.name, bob.name))
    declined = club.decline(ann)
    assert (declined.declined, club.decline(ann).version) == ((ann.name,), declined.version)
    assert cause_of(club.decline, outsider) == "tournament_not_invited"

    assert club.join(ann).declined == ()
    assert refusal(club.decline, ann).code == "already_done"
    club.cancel()
    assert club.decline(bob).declined == ()


def test_a_private_one_with_no_invitations_is_joined_with_its_key(club):
    key, ann = club.create(private=True).key, club.hall.player()
    assert cause_of(club.join, ann) == "no_such_tournament"
    club.join(ann, key=key)
    assert club.shown(ann.name).players == (ann.name,)


def test_leaving_a_private_one_again_gets_the_same_answer_and_a_stranger_none(club):
    key, (ann, bob) = club.create(private=True).key, club.hall.players(2)
    club.join(ann, key=key)
    assert club.leave(ann) == club.leave(ann)
    assert cause_of(club.leave, bob) == "no_such_tournament"


def test_a_withdrawal_that_ends_the_tournament_may_be_sent_again(club):
    ann, bob, cy = club.begin(3, round_pause_ms=MINUTE)
    club.play_round()
    club.leave(ann)
    ended = club.leave(bob)
    assert ended.state == "ended"
    assert club.leave(bob) == ended
    assert cause_of(club.leave, cy) == "tournament_over"


def test_the_list_is_paged_newest_first(club):
    made = [club.create().id for _ in range(3)]
    club.cancel()
    first = club.hall.call(ListTournaments(limit=2))
    rest = club.hall.call(ListTournaments(limit=2, before=first.next))
    assert ([each.id for each in first.tournaments + rest.tournaments], rest.next) == (made[::-1], None)
    assert club.hall.call(ListTournaments(limit=2, states=("open",))).total == 2


def test_an_organiser_has_only_so_many_at_once():
    club = Club(VirtualHall(limits={"open_tournaments": 1}).start())
    club.create()
    assert cause_of(club.create) == "too_many_tournaments"
    club.cancel()
    assert club.create().state == "open"
