"""What clients send: bounded in size and depth before anything else reads it."""

import codecs
import re
from typing import Annotated, Any

import orjson
from pydantic import AfterValidator, BaseModel, ConfigDict, Field
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from stakehall.engine.errors import MAX_MOVE_LENGTH
from stakehall.messages.amounts import Pledge
from stakehall.messages.calls.table import Move
from stakehall.messages.refusals import Refusal
from stakehall_gateway.http.problems import problem

MAX_BODY_BYTES = 16 * 1024
MAX_DEPTH = 8

_STEERING = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def _one_line(text: str) -> str:
    return _STEERING.sub("", " ".join(text.split())).strip()


OneLine = Annotated[str, AfterValidator(_one_line)]
"""Words for other people to read, rid of whatever could break a line or turn its direction."""
ClientId = Annotated[str, Field(min_length=1, max_length=64)]


class Body(BaseModel):
    """Strict, so that "5", 5.0 and true are never taken for chips."""

    model_config = ConfigDict(strict=True, extra="forbid")


class Pledging(Body):
    pledge: Pledge | None = Field(
        None, description="The SHA-256, in hex, of 32 random bytes that the player will mix into the deal."
    )


class MoveBody(Body):
    id: ClientId = Field(description="The client's own. Sending it again plays nothing more.")
    move: str = Field(max_length=MAX_MOVE_LENGTH)
    turn: int | None = Field(
        None, ge=0, le=2**53, description="If given, it must be the seat's present turn."
    )
    pledge: Pledge | None = Field(None, description="Beside `sit`: as for a seat at a table.")

    def call(self, match: str, player: str) -> Move:
        return Move(
            match=match, player=player, id=self.id, move=self.move, turn=self.turn, pledge=self.pledge
        )


def parse(data: bytes | str) -> Any:
    if len(data) > MAX_BODY_BYTES:
        raise _too_large()
    try:
        value = orjson.loads(data)
    except orjson.JSONDecodeError as error:
        raise Refusal("invalid", f"that is not JSON: {error}") from None
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        if not (nests := [each for each in level if isinstance(each, dict | list)]):
            return value
        level = [inner for nest in nests for inner in (nest.values() if isinstance(nest, dict) else nest)]
    raise Refusal("invalid", f"the JSON is nested more than {MAX_DEPTH} deep")


class BodyGuard:
    """Every body is JSON, whatever its Content-Type says. No cookie logs anyone in, so that is safe."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] in ("GET", "HEAD"):
            return await self._app(scope, receive, send)
        try:
            body = await _read(scope, receive)
            if body:  # written afresh, so that no route meets an integer too long to be passed on
                body = orjson.dumps(parse(body))
        except Refusal as refusal:
            return await problem(refusal, {"Connection": "close"})(scope, receive, send)
        headers = [header for header in scope["headers"] if header[0] != b"content-type"]
        scope["headers"] = [*headers, (b"content-type", b"application/json")]
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        return await self._app(scope, receive_again, send)


async def _read(scope: Scope, receive: Receive) -> bytes:
    if any(name == b"content-length" and int(value) > MAX_BODY_BYTES for name, value in scope["headers"]):
        raise _too_large()
    body: bytes = b""
    while True:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise Refusal("invalid", "the body was cut short")
        body += message.get("body", b"")
        if len(body) > MAX_BODY_BYTES:
            raise _too_large()
        if not message.get("more_body"):
            return bytes(body.removeprefix(codecs.BOM_UTF8))


def _too_large() -> Refusal:
    return Refusal("too_large", f"a body or frame is at most {MAX_BODY_BYTES // 1024} KB")
