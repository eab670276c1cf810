import pytest

from stakehall.messages.refusals import Refusal
from stakehall.tournaments import check_terms, rounds_for

CHESS = dict(game="chess", seat_counts=[2], is_room=False, format="swiss", seats=2, rounds=None, prizes=[100])


@pytest.mark.parametrize(
    ("terms", "field", "cause"),
    [
        (dict(is_room=True), "game", "no_tournaments"),
        (dict(seat_counts=[4]), "game", "no_tournaments"),
        (dict(seat_counts=range(2, 5), seats=4), "format", "bad_format"),
        (dict(format="knockout", seats=3), "seats", "bad_seats"),
        (dict(format="knockout", seat_counts=[2, 4], seats=4), "seats", "bad_seats"),
        (dict(format="knockout", seats=1), "seats", "bad_seats"),
        (dict(rounds=0), "rounds", "bad_rounds"),
        (dict(rounds=21), "rounds", "too_many_rounds"),
        (dict(format="round_robin", rounds=3), "rounds", "bad_rounds"),
        (dict(prizes=[60, 30]), "prizes", "bad_prizes"),
        (dict(prizes=[]), "prizes", "bad_prizes"),
        (dict(prizes=[110, -10]), "prizes", "bad_prizes"),
    ],
)
def test_terms_that_cannot_be_played_are_refused_by_name(terms, field, cause):
    with pytest.raises(Refusal, match=f"^{field}: ") as refused:
        check_terms(**CHESS | terms)

    assert refused.value.facts["cause"] == cause


def test_the_rounds_follow_from_the_players():
    assert [rounds_for("swiss", count, 2, None) for count in (2, 3, 4, 8, 9, 256)] == [1, 3, 3, 3, 4, 8]
    assert [rounds_for("round_robin", count, 2, None) for count in (2, 5, 6)] == [1, 5, 5]
    assert [rounds_for("knockout", 40, seats, None) for seats in (2, 4, 9)] == [6, 3, 2]


def test_a_start_needs_enough_players_for_its_rounds():
    assert rounds_for("swiss", 5, 2, 5) == 5
    with pytest.raises(Refusal, match="rounds: 4 players can play 3 at most, not 4"):
        rounds_for("swiss", 4, 2, 4)
    with pytest.raises(Refusal, match="needs 2 players"):
        rounds_for("knockout", 1, 2, None)
