"""A game whose rules throw, or never finish, is refunded and disturbs no other."""

import pytest

from stakehall.client import Balance
from tests.support.folders import lay_out
from tests.support.hall import HallProcess, Visitors, eventually, play_out, refusal_of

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


@pytest.fixture(scope="module")
def process(tmp_path_factory):
    folder = tmp_path_factory.mktemp("faulty")
    for fault in UNTOUCHED + ON_A_MOVE:
        lay_out(
            folder / "modules" / f"in_{fault}", {"config.yml": CONFIG, "rules.py": RULES.format(fault=fault)}
        )
    with HallProcess(folder, "--modules", folder / "modules") as running:
        yield running


async def test_each_is_refunded_while_a_sound_match_plays_on(process):
    hall = Visitors(process.url)
    sound, sound_players = await hall.match()
    for fault in UNTOUCHED + ON_A_MOVE:
        match, players = await hall.match(f"in_{fault}", stake=100)
        if fault in ON_A_MOVE:
            assert (await refusal_of(players[0].move(match, "go"))).code == "match_over"

        async def result(match=match):
            return (await hall.spectator.match(match)).result

        assert (await eventually(result)).reason == ("time_limit" if fault == "endless" else "rules_error")
        assert (await players[0].history(match))[-1].state == "called_off"
        assert [await player.wallet() for player in players] == [Balance(available=1000, held=0)] * 2

    assert (await play_out(sound, sound_players))[0].state == "ended"
    await hall.close()
    log = process.log_file.read_text()
    assert "ValueError at in_play/rules.py" in log
    assert "ace of spades" not in log
