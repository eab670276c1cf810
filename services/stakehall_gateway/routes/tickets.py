"""Quick match: a ticket waits in line for opponents of about its holder's rating."""

import secrets

from fastapi import APIRouter
from pydantic import Field

from stakehall.messages.calls.lobby import CancelTicket, FindTicket, TakeTicket
from stakehall.messages.records.tickets import Ticket
from stakehall_gateway.http.bodies import ClientId
from stakehall_gateway.http.callers import Hall, Player
from stakehall_gateway.routes.tables import TermsWithOptions

router = APIRouter(prefix="/v1/tickets", tags=["lobby"])

_ID_LENGTH = 64


class NewTicket(TermsWithOptions):
    id: ClientId | None = Field(None, description="The same one from the same player gives the same ticket.")


@router.post("", status_code=201)
async def take_ticket(body: NewTicket, player: Player, hall: Hall) -> Ticket:
    """A player who is waiting in that line already gets the ticket that they have. No chips are held."""
    return await hall.bus.call(
        TakeTicket(
            player=player,
            id=body.id or secrets.token_hex(8),
            game=body.game,
            stake=body.stake,
            seats=body.seats,
        )
    )


@router.get("/{ticket}")
async def get_ticket(ticket: str, player: Player, hall: Hall) -> Ticket:
    """Its `match` is set once it is `matched`."""
    return await hall.bus.call(FindTicket(ticket=ticket[:_ID_LENGTH], player=player))


@router.delete("/{ticket}")
async def cancel_ticket(ticket: str, player: Player, hall: Hall) -> Ticket:
    """Once this has answered, the ticket is never matched."""
    return await hall.bus.call(CancelTicket(ticket=ticket[:_ID_LENGTH], player=player))
