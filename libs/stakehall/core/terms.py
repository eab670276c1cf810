"""Whether a game may be played at a table on given terms."""

from stakehall.engine import ConfigError, Json, Module, Rules
from stakehall.engine.terms.options import choose
from stakehall.messages.refusals import Refusal


def rules_for_table(module: Module, stake: int, seats: int, options: Json) -> Rules:
    """Raises Refusal."""
    game, terms = module.id, module.config.terms
    if module.is_room:
        raise Refusal("invalid", f"{game} is a room, and is not played at tables; see /v1/rooms")
    if not terms.enabled:
        raise Refusal("invalid", f"{game} is switched off in this hall", cause="game_off")
    if stake and stake < terms.min_stake:
        detail = f"stake: the least for {game} is {terms.min_stake}, or 0 for a free game"
        raise Refusal("invalid", detail, cause="stake_too_low", least=terms.min_stake)
    if terms.max_stake and stake > terms.max_stake:
        detail = f"stake: the most for {game} is {terms.max_stake}"
        raise Refusal("invalid", detail, cause="stake_too_high", most=terms.max_stake)
    rules = _rules(module, options)
    if seats not in rules.seat_counts:
        counts = ", ".join(map(str, rules.seat_counts))
        raise Refusal("invalid", f"seats: {game} takes {counts}", cause="seat_count", counts=counts)
    return rules


def _rules(module: Module, options: Json) -> Rules:
    try:
        return choose(module, options).rules
    except ConfigError as error:
        problem = error.problems[0]
        name = next((name for name, key in module.rules_type.host_keys().items() if key == problem.key), None)
        option = name or problem.key
        detail = ": ".join(filter(None, ("options", option, problem.cause)))
        raise Refusal("invalid", detail, cause="bad_options", option=option or None) from None
