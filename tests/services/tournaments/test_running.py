"""A tournament from its start to its prizes."""

import hashlib

import orjson
import pytest

from stakehall.audit.corrections import correction_in
from stakehall.messages.calls.lobby_news import LobbyNews
from stakehall.messages.calls.table import CallOff
from stakehall.messages.calls.tournaments import RemoveEntrant
from stakehall.messages.calls.wallet import BookOnce
from stakehall.messages.records.privacy import ADMIN
from stakehall.messages.records.stakes import AccountClosed, account_subject
from stakehall.tournaments import TRIES
from tests.simulation.hall import DAY, HOUR, MINUTE, SECOND, refusal
from tests.support.tournaments import ORGANISER


def wallets(players):
    return [each.wallet() for each in players]


@pytest.mark.parametrize(
    ("count", "terms", "rounds"),
    [
        (5, dict(format="swiss", rounds=4), 4),
        (5, dict(format="round_robin"), 5),
        (5, dict(format="knockout"), 3),
        (12, dict(format="knockout", game="uno", seats=4), 2),
    ],
)
def test_the_pool_less_the_fee_is_paid_by_place(club, count, terms, rounds):
    club.hall.edit(terms.get("game", "four_in_a_row"), fee_percent=3)
    players = club.begin(count, entry=101, prizes=(60, 40), **terms)
    ended = club.play_out()

    prizes = {each.player: each.prize for each in ended.standings}
    assert (ended.state, len(ended.rounds), ended.champions) == ("ended", rounds, (players[0].name,))
    assert sum(prizes.values()) == ended.pool == 101 * count - 303 * count // 100
    assert wallets(players) == [(899 + prizes[each.name], 0) for each in players]


def test_players_are_seeded_by_rating_and_the_first_named_starts(club):
    club.create("knockout")
    weak, strong = club.hall.players(2)
    club.hall.history.ratings[strong.name, "four_in_a_row"] = 1200
    club.join(weak), club.join(strong)
    (pairing,) = club.start().rounds[0].pairings
    assert pairing.players == club.shown().players == (strong.name, weak.name)
    assert strong.look(pairing.match).to_act == [0]


def test_its_matches_have_no_stake_no_abort_and_no_takeback_and_their_players_are_told(club):
    heard = []
    club.hall.network.hearers[LobbyNews].append(
        lambda news: heard.append((orjson.loads(news.frame), news.players))
    )
    ann, bob = club.begin(2, options={"rated": False})
    (pairing,) = club.in_play()
    ann.move(pairing.match, "a")
    seen = ann.look(pairing.match)

    assert (seen.stake, seen.may, seen.tournament.id) == (0, ["offer draw"], club.id)
    assert "cannot be aborted" in refusal(bob.move, pairing.match, "abort").detail
    told = [(frame["match"], to) for frame, to in heard if frame["type"] == "match_started"]
    assert told == [(pairing.match, pairing.players)]


def test_only_the_organiser_or_the_admin_starts_it_and_only_with_enough_players(club):
    (ann,) = club.gather(1, rounds=3)
    assert refusal(club.start, by=ann.name).code == refusal(club.cancel, by=ann.name).code == "forbidden"
    assert refusal(club.start).code == "too_few_players"
    club.join(club.hall.player())
    assert refusal(club.start).facts == {"cause": "too_many_rounds", "most": 1}
    assert club.start(by=ADMIN, rounds=1) == club.start()


def test_at_its_time_it_starts_with_the_rounds_that_its_players_allow_even_after_a_restart(club):
    club.gather(4, rounds=9, starts_at=club.hall.now + HOUR)
    club.hall.restart("tournaments")
    club.hall.idle(59 * MINUTE)
    assert club.shown().state == "open"
    club.hall.wait(MINUTE)
    assert (club.shown().planned_rounds, len(club.in_play())) == (3, 2)


def test_with_too_few_at_its_time_it_is_called_off(club):
    players = club.gather(1, starts_at=club.hall.now + 5 * SECOND)
    club.hall.wait(5 * SECOND)
    assert (club.shown().cause, wallets(players)) == ("too_few_players", [(1000, 0)])


@pytest.mark.parametrize("step_ms", [0, HOUR, -HOUR])
def test_the_next_round_follows_the_pause_and_leaves_out_whoever_withdrew_in_it(club, step_ms):
    *_, last = players = club.begin(4, round_pause_ms=10 * SECOND)
    club.play_round()
    assert 9 * SECOND < club.shown().next_round_at - club.hall.now <= 10 * SECOND
    club.hall.step_clock(step_ms)
    assert club.leave(last).withdrawn == (last.name,)
    club.hall.wait(8 * SECOND)
    assert club.shown().round == 1
    club.hall.wait(2 * SECOND)

    paired = {player for each in club.shown().rounds[1].pairings for player in each.players}
    assert (paired, last.wallet()) == ({each.name for each in players[:3]}, (900, 100))


def test_a_no_show_loses_and_is_withdrawn_after_the_second(club):
    *_, absent = club.begin(4, "round_robin", options={"clock": "5s"})
    for _ in range(2):
        for pairing in club.in_play():
            if absent.name not in pairing.players:
                club.move(pairing.players[0], pairing.match, "resign")
            elif pairing.players[0] != absent.name:
                club.move(pairing.players[0], pairing.match, "a")
        club.hall.wait(6 * SECOND)
    ended = club.play_out()

    own = [each for played in ended.rounds for each in played.pairings if absent.name in each.players]
    assert [(each.decided_by, bool(each.match)) for each in own] == [("forfeit", True)] * 2 + [
        ("forfeit", False)
    ]
    assert (ended.withdrawn, ended.standings[-1].player, ended.standings[-1].score) == (
        (absent.name,),
        absent.name,
        0,
    )


def test_winning_with_no_turn_does_not_wipe_out_a_no_show(club):
    club.begin(6, "round_robin", options={"clock": "5s"})
    starters = []
    for _ in range(3):
        starters += [pairing.players[0] for pairing in club.in_play()]
        club.hall.wait(5 * SECOND + 500)

    twice = {player for player in starters if starters.count(player) > 1}
    assert set(club.shown().withdrawn) == twice != set()


def test_if_nobody_ever_moves_every_entry_goes_back(club):
    players = club.begin(2, "knockout", game="gomoku", options={"turn_time": "1s"})
    club.hall.wait(20 * SECOND)
    assert (club.shown().cause, wallets(players)) == ("abandoned", [(1000, 0)] * 2)


def test_a_match_that_is_called_off_is_played_again(club):
    club.begin(2)
    (first,) = club.in_play()
    club.hall.call(CallOff(match=first.match, reason="admin", note="a slip"))
    (second,) = club.in_play()
    assert (second.players, second.matches) == (first.players, (first.match, second.match))


@pytest.mark.parametrize(
    ("format", "shape"), [("knockout", (((0,), (1, 2)), ((0, 1, 2),))), ("round_robin", ())]
)
def test_only_a_knockout_shows_a_bracket(club, format, shape):
    club.begin(3, format)
    assert club.shown().bracket == shape


def test_a_drawn_knockout_is_replayed_with_the_start_swapped_and_then_goes_to_the_lot(club):
    ann, bob = club.begin(2, "knockout")
    starters = []
    for _ in range(TRIES):
        (pairing,) = club.in_play()
        starters.append(pairing.players[0])
        ann.move(pairing.match, "offer draw"), bob.move(pairing.match, "accept draw")

    (pairing,) = (ended := club.shown()).rounds[0].pairings
    assert starters == [ann.name, bob.name] * (TRIES // 2)
    assert (pairing.decided_by, pairing.advancing) == ("lot", ended.champions)


def test_a_removed_player_resigns_and_an_erased_one_is_not_seated_again(club):
    banned, erased, *_ = club.begin(4, "round_robin", entry=0)
    club.hall.call(RemoveEntrant(player=banned.name))
    club.hall.call(BookOnce(subject=account_subject(erased.name), request=AccountClosed(player=erased.name)))
    assert [banned.name in each.players for each in club.in_play()] == [False]

    ended = club.play_out()
    assert (ended.state, ended.withdrawn) == ("ended", (banned.name, erased.name))
    later = [each for played in ended.rounds[1:] for each in played.pairings if erased.name in each.players]
    assert [(each.match, each.decided_by) for each in later] == [(None, "forfeit")] * 2


def test_a_call_off_ends_its_matches_and_an_organiser_who_is_losing_may_not_order_it(club):
    players = club.gather(4, organiser="p2")
    assert players[0].name == "p2"
    club.start(by="p2")
    decided, unfinished = club.in_play()
    players[0].move(decided.match, "resign")
    assert refusal(club.cancel, by="p2").facts["cause"] == "organiser_plays"

    assert club.cancel(by=ADMIN).cause == "admin"
    assert club.hall.spectator.look(unfinished.match).result.reason == "tournament_off"
    assert (wallets(players), club.in_play()) == ([(1000, 0)] * 4, [])


@pytest.mark.parametrize("moves", [0, 1])
def test_an_organiser_who_plays_for_chips_may_cancel_only_until_the_first_move(club, moves):
    players = {each.name: each for each in club.gather(2, organiser="p2")}
    club.start(by="p2")
    (board,) = club.in_play()
    if moves:
        mover = players[board.players[0]]
        mover.move(board.match, mover.look(board.match).legal[0])
        assert refusal(club.cancel, by="p2").facts["cause"] == "organiser_plays"
    else:
        assert club.cancel(by="p2").state == "called_off"


@pytest.mark.parametrize(("by", "listed"), [(ADMIN, [("called_off", "no reason given")]), (ORGANISER, [])])
def test_a_cancel_with_no_reason_is_a_correction_in_the_audit_if_it_is_the_admins(club, by, listed):
    club.begin(2)
    club.cancel(by=by)
    corrections = filter(None, (correction_in(entry, 0) for entry in club.hall.entries()))
    assert [(each.kind, each.reason) for each in corrections] == listed


def test_results_that_came_while_it_was_away_are_fetched(club):
    club.begin(2)
    (pairing,) = club.in_play()
    club.hall.stop("tournaments", cleanly=False)
    club.move(pairing.players[0], pairing.match, "resign")
    club.hall.start("tournaments")
    assert club.shown().champions == pairing.players[1:]


def test_a_league_waits_days_for_its_matches(club):
    club.begin(3, "round_robin", options={"turn_time": "3d"}, round_pause_ms=DAY)
    club.hall.idle(2 * DAY)
    club.play_round()
    club.hall.restart()
    assert (club.shown().round, club.in_play()) == (1, [])
    club.hall.idle(DAY + HOUR)
    assert (club.shown().round, len(club.in_play())) == (2, 1)


def test_prizes_are_reversed_once_long_after_and_the_house_covers_what_was_spent(club):
    winner, loser = club.begin(2)
    assert refusal(club.reverse).facts["cause"] == "no_prizes_paid"
    ended = club.play_out()
    assert refusal(club.cancel, by=ORGANISER).facts["cause"] == "tournament_over"
    winner.adjust(10 - winner.wallet()[0])
    club.hall.restart()

    assert club.shown() == ended
    assert (
        club.reverse()
        == club.reverse()
        == ended.model_copy(update={"version": ended.version + 1, "reversed": "a dispute"})
    )
    assert refusal(club.reverse, "again").code == "already_done"
    assert wallets([winner, loser]) == [(0, 0), (1000, 0)]
    assert club.hall.entries()[-1].covered == ((winner.name, ended.pool - 110),)


def test_each_reveal_gives_the_pledge_for_the_next_match_and_no_pledge_serves_twice(club):
    secret = bytes(32)
    first, second = hashlib.sha256(secret).hexdigest(), "ab" * 32
    ann, *_ = club.gather(4, "round_robin", "twenty_one")
    club.join(ann, pledge=first)
    club.start()

    def own_match():
        return ann.look(next(each.match for each in club.in_play() if ann.name in each.players))

    seen = own_match()
    assert seen.shuffle.pledges[seen.seat] == first
    ann.move(seen.match, f"reveal {secret.hex()} {second}")
    club.join(ann, pledge=first)
    club.play_round()
    seen = own_match()
    assert seen.shuffle.pledges[seen.seat] == second


def test_a_large_round_opens_in_steps_and_its_start_is_answered_with_every_match(club):
    club.gather(64, "knockout")
    matches = [each.match for each in club.start().rounds[0].pairings]

    proposed = [entry.at for entry in club.hall.entries() if entry.match in matches]
    assert (len(proposed), len(set(proposed))) == (32, 2)
