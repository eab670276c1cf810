"""Tables that outlive the game, or the config, that they were opened with."""

from tests.simulation.hall import MINUTE, VirtualHall
from tests.support.folders import lay_out

CONFIG = "enabled: true\nmin_stake: 1\nmax_stake:\nfee_percent:\nrounds: 1\nmost_rounds: {}\n"
RULES = """
from pydantic import model_validator
from stakehall.engine import Game, Rules

class RoundRules(Rules):
    host_options = {"rounds": "rounds"}
    rounds: int
    most_rounds: int

    @model_validator(mode="after")
    def _fits(self):
        if self.rounds > self.most_rounds:
            raise ValueError("rounds: is more than most_rounds")
        return self

class Rounds(Game[RoundRules]):
    start = legal = play = view = bound_ms = lambda *_: None
"""


def test_they_expire_like_any_other(tmp_path):
    before, after = tmp_path / "before", tmp_path / "after"
    for folder, most_rounds in [(before / "gone", 9), (before / "capped", 9), (after / "capped", 3)]:
        lay_out(folder, {"config.yml": CONFIG.format(most_rounds), "rules.py": RULES})
    hall = VirtualHall(modules=before).start()
    ann = hall.player()
    tables = [ann.open_table(game, options={"rounds": 5}) for game in ("gone", "capped")]

    hall.install(after)
    hall.restart()
    hall.idle(31 * MINUTE)

    assert [ann.table(table.id).cause for table in tables] == ["expired"] * 2
