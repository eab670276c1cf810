"""A sample of the hostile halls for sealed decks. `make proofs` gives each 2,000 deals."""

import pytest

from tests.support.crooked_dealers import ARE_CAUGHT, GAIN_NOTHING, GAMES, outcome_of, redraws_its_seed


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("hall", ARE_CAUGHT)
def test_the_honest_player_is_warned_of_each_cheat_and_of_nothing_else(hall, game):
    outcome = outcome_of(hall, game, deals=4)
    assert outcome.cheated and not (outcome.unwarned or outcome.false_alarms)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("hall", GAIN_NOTHING)
def test_choosing_the_deck_favours_no_seat(hall, game):
    assert outcome_of(hall, game, deals=24).is_within_chance


@pytest.mark.parametrize("game", GAMES)
def test_it_does_favour_one_against_a_player_who_never_pledges(game):
    assert not outcome_of(redraws_its_seed, game, deals=24, is_ann_pledging=False).is_within_chance
