"""All that a player has going on: matchmaking's lists, with each match's turn from the table service."""

import asyncio

from stakehall.messages.calls.lobby import AskEngagements, Engagements, OwnMatch
from stakehall.messages.calls.table import AskTurn
from stakehall.messages.refusals import Refusal
from stakehall.transport.bus import Bus

_TURN_WITHIN_S = 2
_MOST_TURNS_ASKED = 2000
"""Well below the calls that a gateway may have waiting."""


async def engagements_of(bus: Bus, player: str) -> Engagements:
    own = await bus.call(AskEngagements(player=player))
    asked = await asyncio.gather(*(_with_turn(bus, each, player) for each in own.matches[:_MOST_TURNS_ASKED]))
    return own.model_copy(update={"matches": asked + own.matches[_MOST_TURNS_ASKED:]})


async def _with_turn(bus: Bus, match: OwnMatch, player: str) -> OwnMatch:
    try:
        turn = await bus.call(AskTurn(match=match.match), _TURN_WITHIN_S)
    except Refusal:  # one partition that is away must not hide everything else
        return match
    return match.model_copy(update={"your_turn": player in turn.to_act, "deadline": turn.deadline})
