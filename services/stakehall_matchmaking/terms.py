"""Whether a table may be opened on the terms that its host asks for."""

from typing import Literal

from stakehall.core.base import Core
from stakehall.core.configuration import Configuration
from stakehall.core.flows import Flow
from stakehall.core.terms import rules_for_table
from stakehall.engine import Allows, Json, Rules
from stakehall.engine.bot import Level
from stakehall.engine.terms.options import differences
from stakehall.messages.calls.table import AskStarter
from stakehall.messages.refusals import Refusal, Unavailable


def check_terms(hall: Configuration, game: str, stake: int, seats: int, options: Json) -> Rules:
    return rules_for_table(hall.module(game), stake, seats, options)


def has_chance(hall: Configuration, game: str) -> bool:
    """Only such a game has a use for pledges."""
    return game in hall.catalog and hall.module(game).game.has_chance


def ticket_options(hall: Configuration, game: str, options: Json) -> Json:
    """Valid options as a ticket holds them, so that tickets with equal terms wait in one line."""
    changed = differences(hall.module(game), options)
    if "first" in changed:
        detail = "options: first: a quick match has no host; leave it out, or open a table"
        raise Refusal("invalid", detail, cause="bad_options")
    return changed


def first_in_rematch(core: Core, match: str, game: str, host: str) -> Flow[Literal["host", "rival"] | None]:
    """Whoever started the match does not start its rematch."""
    if Allows.FIRST not in core.hall.module(game).game.allows:
        return None
    try:
        starter = (yield from core.ask(AskStarter(match=match))).player
    except Unavailable:
        raise
    except Refusal:  # its log was lost to damage
        return None
    return None if starter is None else "rival" if starter == host else "host"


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
