"""A game whose rules throw, or never finish, is refunded and disturbs no other."""

import pytest
from structlog.testing import capture_logs

from stakehall.messages.calls.table import Look
from tests.simulation.hall import SECOND, VirtualHall, refusal
from tests.support.folders import lay_out

CONFIG = "enabled: true\nmin_stake: 1\nmax_stake:\nfee_percent:\n"
RULES = """
from dataclasses import dataclass
from stakehall.engine import Game, Rules

FAULT = {fault!r}

class NoRules(Rules):
    pass

@dataclass(frozen=True)
class View:
    moves: int

@dataclass(frozen=True)
class Said:
    words: str

class Faulty(Game[NoRules]):
    def fail_in(self, place):
        if place == FAULT:
            raise ValueError("the top card is the " + "ace of spades")
    def start(self):
        self.fail_in("start")
        self.ask(0, 10 if FAULT == "automatic" else 60_000)
    def legal(self, seat):
        self.fail_in("legal" if self.moves else "first_legal")
        return ["go"]
    def accept(self, seat, move, legal):
        self.fail_in("accept")
        return move
    def automatic(self, seat):
        self.fail_in("automatic")
    def play(self, seat, move):
        self.fail_in("play")
        if FAULT == "size":
            self.emit(Said("x" * 2**20))
        self.ask(1 - seat, 60_000)
    def view(self, seat):
        self.fail_in("view" if self.moves else "first_view")
        return View(self.moves)
    def bound_ms(self):
        return -59_900 if FAULT == "endless" else 600_000
"""
UNTOUCHED = ["start", "first_legal", "first_view", "automatic", "endless"]
ON_A_MOVE = ["accept", "play", "legal", "view", "size"]


def hall_with(fault, folder):
    lay_out(folder / f"in_{fault}", {"config.yml": CONFIG, "rules.py": RULES.format(fault=fault)})
    return VirtualHall(modules=folder).start()


@pytest.mark.parametrize("fault", UNTOUCHED + ON_A_MOVE)
def test_each_is_refunded_while_a_sound_match_plays_on(fault, tmp_path):
    hall = hall_with(fault, tmp_path)
    sound, mover = hall.match_and_mover()

    with capture_logs() as log:
        match, players = hall.match(f"in_{fault}", 100)
        for player in players:
            hall.call(Look(match=match, viewer=player.name, watch=True))
        if fault in ON_A_MOVE:
            assert refusal(players[0].move, match, "go").code == "match_over"
        hall.wait(SECOND)

    assert hall.spectator.look(match).result.reason == ("time_limit" if fault == "endless" else "rules_error")
    assert players[0].history(match)[-1].state == "called_off"
    assert [player.wallet() for player in players] == [(1000, 0)] * 2
    assert mover.move(sound, "d").moves == 1
    assert (f"ValueError at in_{fault}/rules.py" in str(log)) == (fault not in ("endless", "size"))
    assert "ace of spades" not in str(log)


@pytest.mark.parametrize("fault", ["legal", "view"])
def test_with_nobody_watching_a_snapshot_that_fails_is_found_by_the_first_look(fault, tmp_path):
    hall = hall_with(fault, tmp_path)
    match, (ann, bob) = hall.match(f"in_{fault}", 100)
    ann.move(match, "go")
    assert bob.look(match).result.reason == bob.history(match)[-1].result.reason == "rules_error"
    assert ann.wallet() == bob.wallet() == (1000, 0)
