"""Files to keep: a match as the caller saw it, and the caller's statement."""

import asyncio
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response

from stakehall.exports import pgn, phh, statements
from stakehall.exports.download import Download
from stakehall.messages.calls.history import AskStatement, Line
from stakehall.messages.calls.room import AskHands, ReplayHand
from stakehall.messages.calls.table import AskTerms, Steps
from stakehall.messages.names import is_room
from stakehall.messages.naming import name_history
from stakehall.messages.refusals import Refusal
from stakehall.messages.snapshots import History, Snapshot, Verbatim
from stakehall_gateway.gateway import Gateway
from stakehall_gateway.http.callers import COSTLY, Hall, MatchViewer, Player
from stakehall_gateway.http.queries import MAX_PAGE
from stakehall_gateway.routes.matches import HISTORY_TIMEOUT_S

router = APIRouter(prefix="/v1", tags=["downloads"], dependencies=COSTLY)

MAX_PAGES = 2
"""Of a match's history, which has 32 MB to a page."""
MAX_STATEMENT_LINES = 10_000

Format = Literal["json", "phh", "pgn"]
Hand = Annotated[
    int | None, Query(ge=1, le=2**53, description="In a room: this hand, not the caller's latest.")
]

_GAMES = {"phh": phh.GAMES, "pgn": pgn.GAMES}
_FILES = {
    "json": ("json", "application/json"),
    "phh": ("phhs", "application/toml"),
    "pgn": ("pgn", "application/x-chess-pgn"),
    "trf": ("trf", "text/plain"),
    "csv": ("csv", "text/csv"),
}


def file_answers(*formats: str) -> dict[int | str, dict[str, Any]]:
    return {200: {"content": {_FILES[form][1]: {"schema": {"type": "string"}} for form in formats}}}


@router.get("/matches/{match}/download", response_model=Download, responses=file_answers("phh", "pgn"))
async def download_match(
    match: str,
    viewer: MatchViewer,
    hall: Hall,
    form: Annotated[Format, Query(alias="format")] = "json",
    hand: Hand = None,
) -> Response:
    """Only what the caller saw. `stakehall verify` checks `json`; `phh` is for poker, and `pgn` for chess."""
    terms = await hall.bus.call(AskTerms(match=hall.known_match(match), viewer=viewer))
    if form in _GAMES and terms.game not in _GAMES[form]:
        raise Refusal("invalid", f"format: {form} is for {' and '.join(_GAMES[form])}; ask for json")
    if hand and not is_room(match):
        raise Refusal("invalid", "hand: only a room is downloaded by the hand; leave it out")
    steps = await (
        _room_steps(hall, match, viewer, hand) if is_room(match) else match_steps(hall, match, viewer)
    )
    data = await asyncio.to_thread(_written, Download(terms=terms, steps=steps), form)
    return as_file(f"{match}-{hand}" if hand else match, form, data)


@router.get("/wallet/statement.csv", response_class=Response, responses=file_answers("csv"))
async def download_statement(player: Player, hall: Hall) -> Response:
    """The latest 10,000 changes to the caller's available chips, oldest first."""
    lines: list[Line] = []
    before = None
    while len(lines) < MAX_STATEMENT_LINES:
        page = await hall.bus.call(AskStatement(player=player, before=before, limit=MAX_PAGE))
        lines += page.lines
        if (before := page.next) is None:
            break
    rows = await asyncio.to_thread(statements.as_rows, hall.names.of(player), reversed(lines))
    return as_file("statement", "csv", (statements.HEADER + rows).encode())


async def match_steps(hall: Gateway, match: str, viewer: str) -> list[Snapshot]:
    steps: list[Snapshot] = []
    for _ in range(MAX_PAGES):
        call = Steps(match=match, viewer=viewer, after=steps[-1].version if steps else 0)
        page = await _history(hall, await hall.bus.call(call, HISTORY_TIMEOUT_S))
        steps += page.steps
        if not page.more:
            return steps
    raise Refusal(
        "too_large",
        "this match is too long for one file; read its history page by page",
        cause="too_long_for_a_file",
    )


async def _room_steps(hall: Gateway, match: str, viewer: str, hand: int | None) -> list[Snapshot]:
    hands = [hand] if hand else []
    if viewer and not hand:
        hands = sorted(
            each.hand for each in (await hall.bus.call(AskHands(match=match, player=viewer))).hands
        )
    if not hands:
        raise Refusal(
            "not_found",
            "you have finished no hand in this room; name one with ?hand=N",
            cause="no_hand_finished",
        )
    steps = []
    for number in hands:
        call = ReplayHand(match=match, viewer=viewer, hand=number)
        steps += (await _history(hall, await hall.bus.call(call, HISTORY_TIMEOUT_S))).steps
    return steps


async def _history(hall: Gateway, answer: Verbatim) -> History:
    named = await hall.names.shown(hall.names.in_json, answer.json, name_history)
    return await asyncio.to_thread(History.decode, named)


def _written(download: Download, form: Format) -> bytes:
    if form == "json":
        return download.encode()
    return (phh.phh_of if form == "phh" else pgn.pgn_of)(download.steps).encode()


def as_file(name: str, form: str, data: bytes) -> Response:
    suffix, media_type = _FILES[form]
    headers = {"Content-Disposition": f'attachment; filename="{name}.{suffix}"', "Cache-Control": "no-store"}
    return Response(data, media_type=media_type, headers=headers)
