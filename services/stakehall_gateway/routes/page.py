"""The web page: its own files, each game's, and its texts."""

import re
from pathlib import Path

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from stakehall.messages.refusals import Refusal
from stakehall.settings.model import Visibility
from stakehall.texts import FALLBACK
from stakehall_gateway.http.assets import asset_at, asset_of
from stakehall_gateway.http.callers import Hall
from stakehall_gateway.routes.games import Language

router = APIRouter(tags=["page"])

WEB = Path(__file__).parent.parent / "web"

_NAME = r"[A-Za-z0-9_-]{1,64}"
_PAGE_FILE = re.compile(rf"(?:[a-z0-9_-]{{1,32}}/){{0,4}}{_NAME}\.(?:js|css|svg|png|webmanifest)")
_GAME_FILE = re.compile(rf"{_NAME}\.(?:js|css|svg)")


class PageTexts(BaseModel):
    language: str = Field(description="The nearest to the one asked for.")
    languages: dict[str, str] = Field(description="All that the hall speaks, each with its own name.")
    texts: dict[str, str]
    public_url: str | None = Field(description="The setting, which the links that players share begin with.")
    visibility: Visibility = Field(description="The setting. With `members`, most routes need a login.")


@router.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
async def get_page(request: Request) -> Response:
    return _send(WEB / "index.html", request)


@router.get("/service-worker.js", include_in_schema=False)
async def get_service_worker(request: Request) -> Response:
    """Beside the page, since a worker's scope is its own folder."""
    return _send(WEB / "service-worker.js", request)


@router.get("/web/{name:path}", include_in_schema=False)
async def get_page_file(name: str, request: Request) -> Response:
    return _send(WEB / name if _PAGE_FILE.fullmatch(name) else None, request)


@router.get("/modules/{game}/{name}", include_in_schema=False)
async def get_game_file(game: str, name: str, hall: Hall, request: Request) -> Response:
    """A game with no view or picture of its own gets a plain one."""
    if not _GAME_FILE.fullmatch(name):
        return _send(None, request)
    return _send(hall.context.module(game).file(name) or WEB / "stand_in" / name, request)


@router.get("/v1/texts", response_model=PageTexts)
async def get_texts(hall: Hall, request: Request, lang: Language = FALLBACK, desk: bool = True) -> Response:
    """What the page says, apart from each game's own texts. `desk=false` leaves out the admin's."""
    library = hall.context.library
    page = {key: text for key, text in library.page(lang).items() if desk or not key.startswith("admin.")}
    texts = PageTexts(
        language=library.nearest(lang),
        languages={tag: library.texts(tag).say("language") for tag in library.languages},
        texts={**library.texts(lang).entries, **page},
        public_url=hall.context.settings.public_url,
        visibility=hall.context.settings.visibility,
    )
    return asset_of(texts.model_dump_json().encode(), "application/json").answer(request)


def _send(path: Path | None, request: Request) -> Response:
    if not (path and path.is_file()):
        raise Refusal("not_found", "the page has no such file")
    return asset_at(path).answer(request)
