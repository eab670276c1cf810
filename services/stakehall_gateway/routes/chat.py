"""Chat. A room's is that of its snapshot's `match`."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field

from stakehall.messages.base import Message
from stakehall.settings.model import MAX_CHAT_LENGTH
from stakehall_gateway.chat import ChatLine
from stakehall_gateway.http.answers import with_names
from stakehall_gateway.http.bodies import Body, ClientId, OneLine
from stakehall_gateway.http.callers import Hall, MatchViewer, Player, Viewer
from stakehall_gateway.sockets.tournaments import known_tournament

router = APIRouter(prefix="/v1", tags=["chat"])


class NewLine(Body):
    text: Annotated[OneLine, Field(min_length=1, max_length=MAX_CHAT_LENGTH)]
    id: ClientId | None = Field(None, description="With one, a line sent again in two minutes is said once.")


class Lines(Message):
    lines: list[ChatLine] = Field(description="Oldest first.")


@router.get("/matches/{match}/chat", response_model=Lines)
async def read_chat(match: str, viewer: MatchViewer, caller: Viewer, hall: Hall) -> Response:
    """The latest lines of a match or a room. Whoever may watch it may read them, but for those they muted."""
    await hall.check_viewer(match, viewer)
    lines = await hall.chat.recent(match)
    return await with_names(hall, Lines(lines=hall.chat.unmuted(lines, caller)))


@router.post("/matches/{match}/chat", status_code=201, response_model=ChatLine)
async def write_chat(match: str, body: NewLine, player: Player, hall: Hall) -> Response:
    """For seated players. Answers with the line as everyone reads it."""
    return await with_names(
        hall, await hall.chat.say(hall.known_match(match), player, body.text, body.id), status=201
    )


@router.get("/tournaments/{tournament}/chat", response_model=Lines)
async def read_tournament_chat(tournament: str, viewer: MatchViewer, caller: Viewer, hall: Hall) -> Response:
    """Whoever may see the tournament may read them, but for those they muted."""
    await hall.check_listener(known_tournament(tournament), viewer)
    return await with_names(hall, Lines(lines=hall.chat.unmuted(await hall.chat.recent(tournament), caller)))


@router.post("/tournaments/{tournament}/chat", status_code=201, response_model=ChatLine)
async def write_tournament_chat(tournament: str, body: NewLine, player: Player, hall: Hall) -> Response:
    """For its entrants and its organiser."""
    line = await hall.chat.say(known_tournament(tournament), player, body.text, body.id)
    return await with_names(hall, line, status=201)
