"""The games, with their guides and texts."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from stakehall.engine import Json
from stakehall.engine.bot import Level
from stakehall.engine.schemas import GameSchemas, schemas_of
from stakehall.engine.terms.options import Option, Value, offered
from stakehall.service.context import Context
from stakehall.texts import FALLBACK, Guide
from stakehall.tournaments import Format, formats_of, most_seats
from stakehall_gateway.http.assets import asset_of
from stakehall_gateway.http.callers import Hall

router = APIRouter(prefix="/v1/games", tags=["games"])

Language = Annotated[str, Query(max_length=35, description="An unknown language is answered in English.")]


class SeatRange(BaseModel):
    min: int
    max: int
    counts: list[int] = Field(description="Every size of table that the game allows.")


class GameSummary(BaseModel):
    id: str
    name: str
    tagline: str
    seats: SeatRange
    guide: Guide
    min_stake: int = Field(description="A stake of 0 is always allowed too.")
    max_stake: int | None
    fee_percent: float
    has_bot: bool
    bot_levels: list[Level] = Field(description="Those that a host may ask for, weakest first.")
    has_chance: bool = Field(description="Whether anything is dealt, thrown or secretly timed.")
    is_room: bool = Field(description="Played at /v1/rooms, and never at a lobby table.")
    tournament_formats: list[Format]
    tournament_seats: int = Field(description="The most at each table of a knockout.")
    options: dict[str, str] = Field(
        description="What a host may choose, each with the config key that it sets."
    )
    choices: dict[str, list[Value]] = Field(
        description="For each option, what it may hold. For a time, a clock or a number they are presets."
    )
    option_details: dict[str, Option] = Field(description="Each option's kind, default and range.")


class Games(BaseModel):
    games: list[GameSummary]


class GameDetail(GameSummary):
    config: Json = Field(description="Resolved, with times in milliseconds.")
    texts: dict[str, str] = Field(description="The game's own, with the shared game log and words.")


@router.get("", response_model=Games)
async def list_games(hall: Hall, request: Request, lang: Language = FALLBACK) -> Response:
    """Those that are switched on."""
    context = hall.context
    enabled = [module.id for module in context.catalog if context.config(module.id).terms.enabled]
    games = Games(games=[_summary(context, game, lang) for game in enabled])
    return asset_of(games.model_dump_json().encode(), "application/json").answer(request)


@router.get("/{game}")
async def get_game(game: str, hall: Hall, lang: Language = FALLBACK) -> GameDetail:
    """All that a client needs to draw a game."""
    context = hall.context
    summary, library = _summary(context, game, lang), context.library
    shared = {
        key: text for key, text in library.texts(lang).entries.items() if key.startswith(("log.", "words."))
    }
    texts = shared | library.own(library.nearest(lang), game)
    return GameDetail(**dict(summary), config=context.config(game).resolved(), texts=texts)


@router.get("/{game}/schema")
async def get_game_schema(game: str, hall: Hall) -> GameSchemas:
    """The JSON Schemas of a game's view and events, the engine's own events included."""
    return schemas_of(hall.context.module(game).game)


def _summary(context: Context, game: str, language: str) -> GameSummary:
    module, config = context.module(game), context.config(game)
    texts, terms, counts = context.library.texts(language, game), config.terms, config.rules.seat_counts
    options = offered(module)
    return GameSummary(
        id=game,
        name=texts.entries.get("name", game),
        tagline=texts.entries.get("tagline", ""),
        seats=SeatRange(min=min(counts), max=max(counts), counts=list(counts)),
        guide=texts.guide(config.rules.model_dump()),
        min_stake=terms.min_stake,
        max_stake=terms.max_stake or None,
        fee_percent=context.fee_percent(game),
        has_bot=module.file("bot.py") is not None,
        bot_levels=list(module.brains),
        has_chance=module.game.has_chance,
        is_room=module.is_room,
        tournament_formats=list(formats_of(counts, module.is_room)),
        tournament_seats=most_seats(counts),
        options={name: option.key for name, option in options.items()},
        choices={name: list(option.choices) for name, option in options.items() if option.choices},
        option_details=options,
    )
