"""Draws by agreement, takebacks and aborts."""

from random import Random

import pytest

from stakehall.engine import Allows, Catalog, IllegalMove, Match, Result
from stakehall.engine.terms.offers import MOST_TAKEBACKS, MOST_TURNED_DOWN, TABLE_MOVES, SeatOffer

SEED = bytes(range(32))
GAMES = [module for module in Catalog.bundled() if not module.is_room]


def after(*moves, game="gomoku", **options):
    """Each move is a seat's digit and the move, and takes a second."""
    match = Match.start(game, seed=SEED, options={"first": "host", **options})
    for move in moves:
        match.play(int(move[0]), move[2:], match.at + 1000)
    return match


def test_an_offer_is_no_move_and_leaves_the_turn_and_its_clock_alone():
    def turn_of(match):
        return match.moves, match.turn(0), match.turn(1), match.deadline, match.legal(1)

    match = after("0 a1", "0 offer draw")
    assert turn_of(match) == turn_of(after("0 a1"))
    assert match.offers == [SeatOffer(0, "draw")]
    assert (match.may(0), match.may(1)) == (
        ["offer takeback", "abort"],
        ["accept draw", "decline draw", "abort"],
    )


@pytest.mark.parametrize("answer", ["1 accept draw", "1 Offer  DRAW"])
def test_a_draw_is_agreed_by_accepting_or_by_offering_too(answer):
    match = after("0 offer draw", "0 a1", answer)
    assert (match.result, match.offers, match.may(0)) == (Result((), "agreed", places=(1, 1)), [], [])


@pytest.mark.parametrize(
    ("moves", "refused", "cause"),
    [
        (["0 offer draw"], "0 accept draw", "no draw is on offer"),
        (["0 offer draw"], "0 offer draw", "already"),
        (["0 offer draw", "1 decline draw"], "0 offer draw", "make a move before"),
        (["0 offer draw", "0 a1", "1 a2"], "1 accept draw", "no draw is on offer"),
        (["0 offer draw", "0 a1", "1 a2"], "0 offer draw", "make a move before"),
        (["0 a1"], "1 offer takeback", "no move to take back"),
        (["0 a1", "1 a2", "0 offer takeback", "0 a3"], "1 accept takeback", "no takeback is on offer"),
        (["0 a1", "1 a2", "0 offer takeback"], "1 offer takeback", "accept or decline it"),
        (["0 a1", "1 a2"], "0 abort", "everyone has moved"),
        (["0 a1", "1 a2", "0 offer takeback", "1 accept takeback"], "0 abort", "everyone has moved"),
        ([], "0 claim draw", "no draw to claim"),
    ],
)
def test_a_move_that_is_not_open_is_refused_with_its_cause(moves, refused, cause):
    with pytest.raises(IllegalMove, match=cause):
        after(*moves, refused)


def test_a_seat_stops_offering_once_enough_were_turned_down():
    match, offers = after(), 0
    for row in range(1, 15):
        if "offer draw" in match.may(0):
            match.play(0, "offer draw")
            offers += 1
        match.play(0, f"{'ac'[row % 2]}{row}")
        match.play(1, f"{'eg'[row % 2]}{row}")
        match.play(0, f"{'ik'[row % 2]}{row}")
        match.play(1, f"{'mo'[row % 2]}{row}")
    assert (offers, "offer draw" in match.may(1)) == (MOST_TURNED_DOWN, True)


def test_takebacks_have_a_limit_and_none_at_a_rated_table():
    match = after(*["0 a1", "0 offer takeback", "1 accept takeback"] * MOST_TAKEBACKS, "0 a1")
    assert "offer takeback" not in match.may(0)
    with pytest.raises(IllegalMove, match="free table that is not rated"):
        after("0 a1", "0 offer takeback", rated=True)


@pytest.mark.parametrize(("asker", "kept"), [(0, 2), (1, 1)])
def test_a_takeback_undoes_the_askers_last_move_and_restores_the_clocks(asker, kept):
    moves = ["0 a1", "1 b1", "0 c1"]
    match = after(*moves, f"{asker} offer takeback", clock="1m+5s")
    stale = match.turn(0), match.turn(1)
    match.play(1 - asker, "accept takeback", at=30_000)

    then = after(*moves[:kept], clock="1m+5s")
    assert (match.view(None), match.clocks, match.to_act) == (then.view(None), then.clocks, (asker,))
    assert match.deadline == 30_000 + then.clocks[asker]
    assert match.seen(None)[-1] == {"type": "taken_back", "seat": asker, "moves": 3 - kept}
    assert (match.moves, match.turn(0) > stale[0], match.turn(1) > stale[1]) == (3, True, True)


def test_an_abort_calls_the_match_off():
    assert after("0 a1", "1 abort").result == Result((), "aborted", called_off=True)


@pytest.mark.parametrize("module", GAMES, ids=lambda module: module.id)
def test_may_lists_just_the_moves_that_are_taken_and_a_takeback_gives_an_earlier_position(module):
    chance, match = Random(module.id), Match.start(module.id, seed=SEED)
    views = [match.view(None)]
    can_take_back = Allows.TAKEBACK in module.game.allows
    assert not (can_take_back and (module.game.has_chance or match.view(0) != match.view(1)))
    for _ in range(60):
        if match.result:
            break
        seat = chance.randrange(2)
        assert {move for move in TABLE_MOVES if _is_taken(match, seat, move)} == set(match.may(seat))
        harmless = [move for move in match.may(seat) if move not in ("abort", "accept draw")]
        if harmless and chance.random() < 0.4:
            match.play(seat, chance.choice(harmless))
        elif match.legal(seat) and chance.random() < 0.9:
            match.play(seat, chance.choice(match.legal(seat)))
        else:
            match.expire()
        if undone := sum(event["moves"] for event in match.seen(None) if event["type"] == "taken_back"):
            del views[-undone:]
            assert match.view(None) == views[-1]
        elif can_take_back and len(match.game.standing_moves) == len(views):
            views.append(match.view(None))


def test_a_seat_cannot_leave_its_moves_to_the_hall_and_abort_once_it_is_behind():
    match = Match.start("rock_paper_scissors", seed=SEED)
    match.play(1, "rock")
    assert match.may(0) == ["abort"]
    match.expire()
    assert match.may(0) == match.may(1) == []
    with pytest.raises(IllegalMove, match="everyone has moved"):
        match.play(0, "abort")


def test_a_takeback_does_not_allow_an_abort_again():
    assert "abort" not in after("0 a1", "1 b1", "0 offer takeback", "1 accept takeback").may(0)


def _is_taken(match, seat, move):
    try:
        return match.accept(seat, move) == move
    except IllegalMove:
        return False
