"""Past matches, statements and ratings. Each is a walk along one index, never through all of history."""

from typing import Any

import orjson

from stakehall.messages.calls.history import (
    FIRST_RATING,
    AskMatches,
    AskRating,
    AskStatement,
    Line,
    PastMatch,
    PastMatches,
    Rating,
    Statement,
)
from stakehall.messages.records.privacy import ADMIN
from stakehall_history.database import Database
from stakehall_history.rows import ScoreRow

_LAST = 2**62
_OF_A_MATCH = (
    "match, m.game, stake, started_at, ended_at, "
    "players, winners, places, reason, reversed, private, tournament"
)


def matches(database: Database, call: AskMatches) -> PastMatches:
    """A private match is listed only for its players and the admin."""
    of_game, games = ("", []) if call.game is None else ("AND s.game = ?", [call.game])
    index = "" if call.game is None else "INDEXED BY seats_by_game"
    query = f"""
        SELECT {_OF_A_MATCH}, s.seq, outcome, rating_change, CASE WHEN reversed THEN 0 ELSE net END AS net
        FROM seats s {index} CROSS JOIN matches m USING (match)
        WHERE player = ? {of_game} AND s.seq < ?
            AND (NOT private OR ? OR instr(' ' || players || ' ', ?))
        ORDER BY s.seq DESC LIMIT ?
    """
    viewer = (call.viewer == ADMIN, f" {call.viewer} ")
    values = (call.player, *games, _LAST if call.before is None else call.before, *viewer, call.limit + 1)
    rows, following = _page(
        database.select(["seq", *PastMatch.model_fields.keys() - {"bot_accounts"}], query, *values),
        "seq",
        call.limit,
    )
    lists = [{name: row[name].split() for name in ("players", "winners", "places")} for row in rows]
    past = [PastMatch.model_validate(_parsed(row) | split) for row, split in zip(rows, lists, strict=True)]
    return PastMatches(matches=past, next=following)


def statement(database: Database, call: AskStatement) -> Statement:
    query = "SELECT * FROM lines WHERE player = ? AND n < ? ORDER BY n DESC LIMIT ?"
    values = (call.player, _LAST if call.before is None else call.before, call.limit + 1)
    rows, following = _page(database.select(["n", *Line.model_fields], query, *values), "n", call.limit)
    return Statement(lines=[Line.model_validate(_parsed(row)) for row in rows], next=following)


def rating(database: Database, call: AskRating) -> Rating:
    found = database.fetch(ScoreRow, [(call.player, call.game)])
    return Rating(rating=found[0].rating if found else FIRST_RATING)


def _parsed(row: dict[str, Any]) -> dict[str, Any]:
    return row | {"tournament": row["tournament"] and orjson.loads(row["tournament"])}


def _page(rows: list[dict[str, Any]], cursor: str, limit: int) -> tuple[list[dict[str, Any]], int | None]:
    """Of one row more than a page, which tells whether there is another."""
    rows.sort(key=lambda row: -row[cursor])
    return rows[:limit], rows[limit - 1][cursor] if len(rows) > limit else None
