"""Quick match: a ticket waits in line for opponents of about its holder's rating."""

import secrets

from fastapi import APIRouter, Response
from pydantic import Field

from stakehall.messages.calls.lobby import CancelTicket, FindTicket, TakeTicket
from stakehall.messages.records.tickets import Ticket
from stakehall_gateway.http.answers import with_names
from stakehall_gateway.http.bodies import ClientId, Pledging
from stakehall_gateway.http.callers import Hall, Player
from stakehall_gateway.routes.tables import TableTerms

router = APIRouter(prefix="/v1/tickets", tags=["lobby"])

_ID_LENGTH = 64


class NewTicket(TableTerms, Pledging):
    id: ClientId | None = Field(None, description="The same one from the same player gives the same ticket.")


@router.post("", status_code=201, response_model=Ticket)
async def take_ticket(body: NewTicket, player: Player, hall: Hall) -> Response:
    """A player who is waiting in that line already gets the ticket that they have. No chips are held."""
    hall.guests.refuse(player, "play quick matches, which are rated")
    ticket = body.id or secrets.token_hex(8)
    call = TakeTicket(
        player=player,
        id=ticket,
        is_new=not body.id,
        game=body.game,
        stake=body.stake,
        seats=body.seats,
        options=body.options,
        pledge=body.pledge,
    )
    return await with_names(hall, await hall.bus.call(call), status=201)


@router.get("/{ticket}", response_model=Ticket)
async def get_ticket(ticket: str, player: Player, hall: Hall) -> Response:
    """Its `match` is set once it is `matched`."""
    return await with_names(hall, await hall.bus.call(FindTicket(ticket=ticket[:_ID_LENGTH], player=player)))


@router.delete("/{ticket}", response_model=Ticket)
async def cancel_ticket(ticket: str, player: Player, hall: Hall) -> Response:
    """Once this has answered, the ticket is never matched."""
    call = CancelTicket(ticket=ticket[:_ID_LENGTH], player=player)
    return await with_names(hall, await hall.bus.call(call))
