"""Tables that outlive the game, or the config, that they were opened with."""

from stakehall.engine import Catalog
from tests.support.folders import lay_out
from tests.support.hall import eventually, services_on
from tests.support.lobby import CORE, state_is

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


async def test_they_expire_like_any_other(nats_url, tmp_path):
    before, after = tmp_path / "before", tmp_path / "after"
    for folder, most_rounds in [(before / "gone", 9), (before / "capped", 9), (after / "capped", 3)]:
        lay_out(folder, {"config.yml": CONFIG.format(most_rounds), "rules.py": RULES})
    async with services_on(nats_url, tmp_path, CORE, modules=before, table_lifetime="500ms") as (
        services,
        hall,
    ):
        ann, changed = await hall.player(), Catalog(after)
        tables = [await ann.open_table(game, options={"rounds": 5}) for game in ("gone", "capped")]
        services.contexts["matchmaking"].catalog = changed

        for table in tables:
            await eventually(lambda table=table: state_is(ann.table(table.id), "closed"))
