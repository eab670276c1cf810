"""The web page: its own files, each game's, and its texts."""

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from stakehall.messages.refusals import Refusal
from stakehall.settings.model import Visibility
from stakehall.texts import FALLBACK
from stakehall_gateway.http.assets import asset_of
from stakehall_gateway.http.callers import Hall
from stakehall_gateway.routes.games import Language

router = APIRouter(tags=["page"])


class PageTexts(BaseModel):
    language: str = Field(description="The nearest to the one asked for.")
    languages: dict[str, str] = Field(description="All that the hall speaks, each with its own name.")
    texts: dict[str, str]
    public_url: str | None = Field(description="The setting, which the links that players share begin with.")
    visibility: Visibility = Field(description="The setting. With `members`, most routes need a login.")


@router.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
async def get_page(hall: Hall, request: Request) -> Response:
    return (await hall.page.latest_site()).page.answer(request)


@router.get("/static/{version}/{name:path}", include_in_schema=False)
async def get_versioned_file(version: str, name: str, hall: Hall, request: Request) -> Response:
    """A tab from before an upgrade names another version. It gets today's file, which it may not keep."""
    return await _send(name, hall, request, version)


@router.get("/service-worker.js", include_in_schema=False)
async def get_service_worker(hall: Hall, request: Request) -> Response:
    """Beside the page, since a worker's scope is its own folder."""
    return await _send("web/service-worker.js", hall, request)


@router.get("/web/{name:path}", include_in_schema=False)
async def get_page_file(name: str, hall: Hall, request: Request) -> Response:
    return await _send(f"web/{name}", hall, request)


@router.get("/modules/{game}/{name}", include_in_schema=False)
async def get_game_file(game: str, name: str, hall: Hall, request: Request) -> Response:
    return await _send(f"modules/{game}/{name}", hall, request)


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


async def _send(name: str, hall: Hall, request: Request, version: str | None = None) -> Response:
    site = await hall.page.site()
    if name not in site.files:
        raise Refusal("not_found", "the page has no such file")
    return site.files[name].answer(request, for_ever=version == site.version)
