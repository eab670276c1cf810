"""Whether a table may be opened on the terms that its host asks for."""

from stakehall.core.base import Core
from stakehall.core.configuration import Configuration
from stakehall.core.flows import Flow
from stakehall.core.terms import rules_for_table
from stakehall.engine import Json, Rules
from stakehall.engine.bot import Level
from stakehall.messages.calls.wallet import AskBalance
from stakehall.messages.refusals import Refusal


def check_terms(hall: Configuration, game: str, stake: int, seats: int, options: Json) -> Rules:
    return rules_for_table(hall.module(game), stake, seats, options)


def check_bots(hall: Configuration, game: str, stake: int, level: Level) -> None:
    if not (levels := hall.module(game).brains):
        raise Refusal("invalid", f"{game} has no bot", cause="no_bot")
    if level not in levels:
        detail = f"level: {game} has no {level} bot; choose {' or '.join(levels)}"
        raise Refusal("invalid", detail, cause="no_such_level")
    if stake and not hall.settings.house_stakes_bots:
        detail = "bots play only at free tables in this hall; open one with stake 0"
        raise Refusal("forbidden", detail, cause="bots_play_free")
    if stake and level == "easy":  # it would hand the house's chips to anyone who asked
        detail = "an easy bot plays only at free tables; open one with stake 0, or choose another level"
        raise Refusal("forbidden", detail, cause="easy_plays_free")


def check_funds(core: Core, player: str, stake: int) -> Flow[None]:
    if stake and (available := (yield from available_chips(core, player))) < stake:
        raise Refusal("insufficient_funds", f"the stake is {stake}, and you have {available}")


def available_chips(core: Core, player: str) -> Flow[int]:
    return (yield from core.ask(AskBalance(player=player))).available
