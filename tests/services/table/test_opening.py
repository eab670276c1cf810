"""However often and however late a match is begun, it is opened once."""

import pytest

from stakehall.messages.calls.table import Begin, JoinLate, Tick
from stakehall.messages.calls.wallet import AskEscrows
from tests.simulation.hall import SECOND, VirtualHall, refusal


def begin(hall, match):
    return Begin(match=match, escrow=hall.call(AskEscrows(match=match)).escrows[match])


def test_a_begin_that_comes_again_at_a_new_replica_opens_nothing_more(virtual_hall):
    hall = virtual_hall
    match, mover = hall.match_and_mover()
    mover.move(match, "d")
    hall.restart("table")

    hall.call(again := begin(hall, match))
    mover.move(match, "resign")

    commits = hall.commits(match)
    assert [commit.input.type for commit in commits] == ["opened", "moved", "resumed", "moved"]
    assert commits[0].input.batch == again.escrow.batch
    assert mover.wallet() == (990, 0)


def test_a_match_with_no_stakes_held_is_not_opened(virtual_hall):
    virtual_hall.match()
    assert refusal(virtual_hall.spectator.look, "0-other").code == "not_found"
    assert refusal(virtual_hall.call, Tick(match="0-other")).code == "not_found"
    assert virtual_hall.commits("0-other") == []


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("remembered", [2000, 1])
def test_a_finished_match_is_never_opened_twice(monkeypatch, remembered, restarts):
    monkeypatch.setattr("stakehall_table.index.SETTLED_KEPT", remembered)
    monkeypatch.setattr("stakehall_table.partition.FINISHED_KEPT", 1)
    hall = VirtualHall(save_every=5).start()
    match, (ann, _) = hall.match()
    late = begin(hall, match)
    ann.move(match, "resign", id="last")
    log = hall.commits(match)
    for _ in range(3):
        other, (cat, _) = hall.match()
        cat.move(other, "resign")
    if restarts:
        hall.restart()

    hall.call(late)

    assert hall.call(Tick(match=match)).is_over
    assert ann.move(match, "resign", id="last").state == "ended"
    assert refusal(ann.move, match, "d").code == "match_over"
    assert (hall.commits(match), ann.wallet()) == (log, (990, 0))
    assert hall.core("table").runners == {}


def test_a_deposed_wallets_word_does_not_open_a_forgotten_match_again(virtual_hall, monkeypatch):
    monkeypatch.setattr("stakehall_table.index.SETTLED_KEPT", 0)
    hall = virtual_hall
    match, (ann, _) = hall.match()
    stale = hall.call(AskEscrows(match=match)).encode()
    ann.move(match, "resign")
    hall.restart("table")
    hall.stop("wallet")
    hall.network.serve("wallet", lambda call, reply_to: hall.network.answer(call, reply_to, stale))

    assert ann.look(match).state == "ended"
    assert len(hall.commits(match)) == 2


def test_a_late_player_whose_match_ends_first_is_told_and_keeps_their_chips(virtual_hall):
    hall = virtual_hall
    match, (ann, _) = hall.match("uno", 100)
    cat = hall.player()
    ann.look(match)
    hall.stop("wallet")
    joined = hall.send(JoinLate(match=match, player=cat.name, seats=3))
    hall.wait(10)
    ann.move(match, "resign")
    hall.start("wallet")
    hall.wait(SECOND)

    assert [(each.code, each.facts) for each in joined] == [("table_full", {"cause": "match_over"})]
    assert cat.wallet() == (1000, 0)
