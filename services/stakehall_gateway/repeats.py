"""Answers a repeated request that the gateway would refuse if it were new."""

from stakehall.messages.base import A, Call
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.transport.bus import Bus


async def opened_before(bus: Bus, call: Call[A], refusal: Refusal) -> A:
    """Returns the table or tournament that the call's `id` has opened, or else raises the refusal.

    Matchmaking knows a repeat by its id alone. The call is sent with no game, so it can open nothing.
    """
    try:
        return await bus.call(call.model_copy(update={"game": ""}))
    except Unavailable:
        raise
    except Refusal:
        raise refusal from None
