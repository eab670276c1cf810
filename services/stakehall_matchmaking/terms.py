"""Whether a table may be opened on the terms that its host asks for."""

from stakehall.engine import Json, Rules
from stakehall.messages.calls.wallet import AskBalance
from stakehall.messages.refusals import Refusal
from stakehall.service import Context
from stakehall.service.terms import rules_for_table


def check_terms(context: Context, game: str, stake: int, seats: int, options: Json) -> Rules:
    return rules_for_table(context.module(game), stake, seats, options)


def check_bots(context: Context, game: str, stake: int) -> None:
    if not context.module(game).brain:
        raise Refusal("invalid", f"{game} has no bot", cause="no_bot")
    if stake and not context.settings.house_stakes_bots:
        detail = "bots play only at free tables in this hall; open one with stake 0"
        raise Refusal("forbidden", detail, cause="bots_play_free")


async def check_funds(context: Context, player: str, stake: int) -> None:
    if stake:
        available = (await context.bus.call(AskBalance(player=player, at_least=stake))).available
        if available < stake:
            raise Refusal("insufficient_funds", f"the stake is {stake}, and you have {available}")
