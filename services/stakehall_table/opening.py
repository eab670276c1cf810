"""The first commit of a match."""

import secrets

import structlog

from stakehall.engine import ConfigError
from stakehall.engine.random import SEED_BYTES
from stakehall.messages.records.commits import HALL_RULES, Opened
from stakehall.messages.records.stakes import MatchProposed
from stakehall.referee import Unplayable
from stakehall.service import Context

_log = structlog.get_logger()


def opening(context: Context, match: str, proposal: MatchProposed, batch: int) -> Opened:
    """Fixes the rules as they are configured now, and draws the seed."""
    if proposal.game not in context.catalog:
        raise Unplayable(f"the game {proposal.game} is not installed here")
    module = context.module(proposal.game)
    try:
        rules = context.rules(proposal.game, proposal.options).model_dump(mode="json")
    except ConfigError as error:
        # The config has changed under the host's options. With no rules the match is called off at once.
        _log.error("a table's options no longer fit", match=match, error=str(error))
        rules = {}
    return Opened(
        match=match,
        game=proposal.game,
        rules_version=module.game.latest_version,
        hall_rules=HALL_RULES,
        rules=rules,
        players=proposal.players,
        stake=proposal.stake,
        fee_bps=proposal.fee_bps,
        seed=secrets.token_hex(SEED_BYTES),
        batch=batch,
    )
