"""All that a player has going on: matchmaking's lists and tournaments, with the turn in each match."""

import asyncio

from stakehall.messages.calls.lobby import AskEngagements, Engagements, OwnMatch
from stakehall.messages.calls.table import AskTurn
from stakehall.messages.calls.tournaments import ListTournaments, TournamentSummary
from stakehall.messages.refusals import Refusal
from stakehall.transport.bus import Bus

_TURN_WITHIN_S = 2
_MOST_TOURNAMENTS = 200
_MOST_TURNS_ASKED = 2000
"""Well below the calls that a gateway may have waiting."""


async def engagements_of(bus: Bus, player: str) -> Engagements:
    own, tournaments = await asyncio.gather(
        bus.call(AskEngagements(player=player)), _tournaments(bus, player)
    )
    asked = await asyncio.gather(*(_with_turn(bus, each, player) for each in own.matches[:_MOST_TURNS_ASKED]))
    return own.model_copy(
        update={"matches": asked + own.matches[_MOST_TURNS_ASKED:], "tournaments": tournaments}
    )


async def _tournaments(bus: Bus, player: str) -> list[TournamentSummary]:
    call = ListTournaments(viewer=player, player=player, states=("open", "playing"), limit=_MOST_TOURNAMENTS)
    try:
        return (await bus.call(call, _TURN_WITHIN_S)).tournaments
    except Refusal:
        return []


async def _with_turn(bus: Bus, match: OwnMatch, player: str) -> OwnMatch:
    try:
        turn = await bus.call(AskTurn(match=match.match), _TURN_WITHIN_S)
    except Refusal:  # one partition that is away must not hide everything else
        return match
    return match.model_copy(update={"your_turn": player in turn.to_act, "deadline": turn.deadline})
