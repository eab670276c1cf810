from random import Random

import pytest

from stakehall.audit.randomness import chi_square_tail, run_trial
from stakehall.engine import RandomStream


class SwapsWithAnyPlace(RandomStream):
    def shuffled(self, items):
        deck = list(items)
        for place in range(len(deck)):
            other = self.below(len(deck))
            deck[place], deck[other] = deck[other], deck[place]
        return deck


class NeverLeavesACardInPlace(RandomStream):
    def below(self, limit):
        return super().below(limit - 1 if limit != 6 else limit)


class LoadedDice(RandomStream):
    def dice(self, count):
        return [self.below(32) % 6 + 1 for _ in range(count)]


class LosesACard(RandomStream):
    def shuffled(self, items):
        deck = super().shuffled(items)
        return [*deck[:-1], deck[0]]


def trial(stream, count=5000):
    return run_trial(count, stream, Random(0).randbytes)


def test_the_products_own_shuffle_and_dice_pass():
    result = trial(RandomStream)
    assert result.passed and result.valid_decks == 5000
    assert all(test.passed for test in result.tests)
    assert sum(result.mean_positions.values()) == pytest.approx(52 * 26.5)


@pytest.mark.parametrize(
    ("stream", "name"),
    [(SwapsWithAnyPlace, "mean_positions"), (NeverLeavesACardInPlace, "first_card"), (LoadedDice, "dice")],
)
def test_a_biased_generator_fails(stream, name):
    result = trial(stream)
    assert not result.passed and name in [test.name for test in result.tests if not test.passed]


def test_a_few_shuffles_are_judged_by_their_decks_alone():
    assert trial(RandomStream, 1).passed and not trial(LosesACard, 1).passed
    assert {test.passed for test in trial(RandomStream, 100).tests} == {None}


@pytest.mark.parametrize(
    ("statistic", "freedom", "p"), [(11.070, 5, 0.05), (68.669, 51, 0.05), (87.968, 51, 0.001)]
)
def test_chances_agree_with_the_tables(statistic, freedom, p):
    assert chi_square_tail(statistic, freedom) == pytest.approx(p, rel=0.001)
