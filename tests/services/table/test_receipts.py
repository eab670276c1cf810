import pytest

from stakehall.messages.calls.receipts import AskReceipt
from stakehall.messages.snapshots import SPECTATOR


@pytest.mark.parametrize("game", ["battleship", "uno", "poker", "truco"])
def test_the_hash_in_a_receipt_covers_a_secret_that_no_player_is_shown(virtual_hall, game):
    match, players = virtual_hall.match(game)
    players[0].move(match, "resign")
    receipt = virtual_hall.call(AskReceipt(match=match, viewer=SPECTATOR)).text

    opened = virtual_hall.commits(match)[0].input
    shown = receipt + "".join(player.look(match).model_dump_json() for player in players)
    assert "result won 1" in receipt
    assert (opened.salt or opened.seed) not in shown
