"""Matchmaking's look at a player's chips, before it seats them."""

from stakehall.messages.calls.wallet import AskBalance, EscrowNews
from tests.simulation.hall import SECOND, refusal


def balances_asked(hall):
    asked = []
    hall.network.on_answer.append(lambda call, *_: isinstance(call, AskBalance) and asked.append(call.player))
    return asked


def test_those_who_have_just_played_are_seated_with_no_question_to_the_wallet(virtual_hall):
    _, (ann, bob) = virtual_hall.match(stake=600)
    asked = balances_asked(virtual_hall)

    assert bob.join(ann.open_table("chess", 400).id).state == "playing"
    assert asked == []
    assert refusal(ann.open_table, "chess", 1).detail == "the stake is 1, and you have 0"
    assert asked == [ann.name]


def test_a_balance_is_asked_for_again_after_news_was_lost(virtual_hall):
    _, (ann, _) = virtual_hall.match(stake=10)
    hearers = virtual_hall.network.hearers
    deaf, hearers[EscrowNews] = hearers[EscrowNews], []
    ann.adjust(-900)
    hearers[EscrowNews] = deaf
    virtual_hall.wait(2 * SECOND)

    assert refusal(ann.open_table, "chess", 500).code == "insufficient_funds"
