import pytest

from stakehall.engine import ConfigError, NotYourTurn, RandomStream
from stakehall.rules.decks import FRENCH
from tests.support.matches import seed, start

GAME = "high_card"


def show(match, cards):
    """Runs a round that has just been dealt, with these cards, until both are face up."""
    match.game.cards = cards.split()
    match.expire()
    match.expire()
    return match


@pytest.mark.parametrize(("cards", "wins"), [("ac ks", [1, 0]), ("2s tc", [0, 1]), ("9s 9c", [0, 0])])
def test_only_rank_counts_and_the_next_deal_follows_the_pause(cards, wins):
    match = show(start(GAME), cards)
    assert (match.view(None)["wins"], match.deadline) == (wins, 4500)
    match.expire()
    assert (match.view(0)["round"], match.view(0)["cards"]) == (2, [None, None])


def test_a_player_sees_their_own_card_first_and_the_score_waits_for_both():
    match = start(GAME)
    match.game.cards = ["ac", "ks"]
    assert [match.view(seat)["cards"] for seat in (0, 1, None)] == [[None, None]] * 3
    match.expire()
    assert [match.view(seat)["cards"] for seat in (0, 1, None)] == [["ac", None], [None, "ks"], [None, None]]
    assert (match.seen(1), match.seen(None)) == ([{"type": "peeked", "seat": 1, "card": "ks"}], [])
    assert (match.view(0)["wins"], match.at, match.deadline) == ([0, 0], 1500, 2500)
    match.expire()
    assert (match.view(None)["cards"], match.view(None)["wins"]) == (["ac", "ks"], [1, 0])


def test_three_to_nothing_ends_a_best_of_five_and_ties_use_up_no_round():
    match = start(GAME)
    for cards in "ac ks", "9s 9c", "9s 9c", "9s 9c", "ac ks":
        show(match, cards).expire()
    assert show(match, "ac ks").result.winners == (0,)
    assert match.view(None)["round"] == 6


def test_every_round_is_the_top_of_a_whole_fresh_deck():
    match, stream = start(GAME, best_of=15), RandomStream(seed(0), "deal")
    while not match.result:
        match.expire()
    rounds = [past["cards"] for past in match.view(None)["history"]]
    assert rounds == [stream.shuffled(FRENCH.cards)[:2] for _ in rounds]


def test_resigning_is_the_only_move():
    match = start(GAME)
    with pytest.raises(NotYourTurn):
        match.play(0, "flip")
    match.play(0, "resign")
    assert (match.result.winners, match.view(1)["cards"]) == ((1,), [None, None])


def test_the_bound_is_25_deals_and_best_of_is_odd():
    assert start(GAME).game.bound_ms() == 25 * 4500
    with pytest.raises(ConfigError, match="best_of: 4 is even"):
        start(GAME, best_of=4)
