"""Whether a table may be opened on the terms that its host asks for."""

from stakehall.config import suggestion
from stakehall.engine import ConfigError, Json, Rules
from stakehall.events.refusals import Refusal
from stakehall.events.wallet_calls import AskBalance
from stakehall.service import Context


def check_terms(context: Context, game: str, stake: int, seats: int, options: Json) -> Rules:
    terms = context.config(game).terms
    if context.module(game).is_room:
        raise Refusal("invalid", f"{game} is a room, and is not played at tables; see /v1/rooms")
    if not terms.enabled:
        raise Refusal("invalid", f"{game} is switched off in this hall")
    if stake and stake < terms.min_stake:
        raise Refusal("invalid", f"stake: the least for {game} is {terms.min_stake}, or 0 for a free game")
    if terms.max_stake and stake > terms.max_stake:
        raise Refusal("invalid", f"stake: the most for {game} is {terms.max_stake}")
    rules = _rules(context, game, options)
    if seats not in rules.seat_counts:
        counts = ", ".join(map(str, rules.seat_counts))
        raise Refusal("invalid", f"seats: {game} takes {counts}")
    return rules


def check_bots(context: Context, game: str, stake: int) -> None:
    if not context.module(game).brain:
        raise Refusal("invalid", f"{game} has no bot")
    if stake and not context.settings.house_stakes_bots:
        raise Refusal("forbidden", "bots play only at free tables in this hall; open one with stake 0")


async def check_funds(context: Context, player: str, stake: int) -> None:
    if stake:
        available = (await context.bus.call(AskBalance(player=player, at_least=stake))).available
        if available < stake:
            raise Refusal("insufficient_funds", f"the stake is {stake}, and you have {available}")


def _rules(context: Context, game: str, options: Json) -> Rules:
    offered = context.module(game).rules_type.host_options
    for name in options:
        if name not in offered:
            raise Refusal("invalid", f"options: {game} has no option {name!r}{suggestion(name, offered)}")
    try:
        return context.rules(game, options)
    except ConfigError as error:
        raise Refusal("invalid", f"options: {error.problems[0].cause}") from None
