"""A sample of the hostile halls for games that show their seed. `make proofs` gives each 2,000 deals."""

import pytest

from tests.support.hostile_halls import ARE_CAUGHT, GAIN_NOTHING, gains_of


@pytest.mark.parametrize("hall", ARE_CAUGHT)
def test_each_player_who_is_cheated_is_warned_and_no_other(hall):
    gains = gains_of(hall, deals=10)
    assert gains.cheated
    assert (gains.unwarned, gains.false_alarms) == (0, 0)


@pytest.mark.parametrize("hall", GAIN_NOTHING)
def test_choosing_before_the_reveals_favours_no_seat(hall):
    gains = gains_of(hall, deals=30)
    assert gains.is_within_chance and not gains.false_alarms


def test_it_does_favour_one_against_a_player_who_never_pledges():
    assert not gains_of("redraws_its_seed", deals=30, is_ann_pledging=False).is_within_chance
