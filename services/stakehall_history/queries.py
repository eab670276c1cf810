"""Past matches, statements and ratings. Each walks back through one player's rows, never all of history."""

from typing import Any

import orjson

from stakehall.messages.calls.history import (
    AskMatches,
    AskStatement,
    Line,
    PastMatch,
    PastMatches,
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
    back, owner = ("back", "wallets") if call.game is None else ("back_in_game", "scores")
    own = "player = ?1" if call.game is None else "player = ?1 AND game = ?2"
    query = f"""
        WITH RECURSIVE walk (seq, player) AS (
            SELECT coalesce((SELECT {back} FROM seats WHERE seq = ?3 AND {own}), last_seat), player
            FROM {owner} WHERE {own}
            UNION ALL SELECT {back}, player FROM walk CROSS JOIN seats USING (seq, player)
        )
        SELECT {_OF_A_MATCH}, s.seq, outcome, rating_change, CASE WHEN reversed THEN 0 ELSE net END AS net
        FROM walk CROSS JOIN seats s USING (seq, player) CROSS JOIN matches m USING (match)
        WHERE +s.seq < ?3 AND (NOT private OR ?4 OR instr(' ' || players || ' ', ?5)) LIMIT ?6
    """
    viewer = (call.viewer == ADMIN, f" {call.viewer} ")
    values = (call.player, call.game, _LAST if call.before is None else call.before, *viewer, call.limit + 1)
    rows, following = _page(
        database.select(["seq", *PastMatch.model_fields.keys() - {"bot_accounts"}], query, *values),
        "seq",
        call.limit,
    )
    lists = [{name: row[name].split() for name in ("players", "winners", "places")} for row in rows]
    past = [PastMatch.model_validate(_parsed(row) | split) for row, split in zip(rows, lists, strict=True)]
    return PastMatches(matches=past, next=following)


def statement(database: Database, call: AskStatement) -> Statement:
    query = """
        WITH RECURSIVE walk (n) AS (
            SELECT coalesce((SELECT back FROM lines WHERE n = ?2 AND player = ?1), last_line)
            FROM wallets WHERE player = ?1
            UNION ALL SELECT back FROM walk CROSS JOIN lines USING (n)
        )
        SELECT lines.* FROM walk CROSS JOIN lines USING (n) WHERE +n < ?2 LIMIT ?3
    """
    values = (call.player, _LAST if call.before is None else call.before, call.limit + 1)
    rows, following = _page(database.select(["n", *Line.model_fields], query, *values), "n", call.limit)
    return Statement(lines=[Line.model_validate(_parsed(row)) for row in rows], next=following)


def ratings(database: Database, wanted: set[tuple[str, str]]) -> dict[tuple[str, str], int]:
    """By player and game, for those who have one."""
    return {(row.player, row.game): row.rating for row in database.fetch(ScoreRow, wanted)}


def _parsed(row: dict[str, Any]) -> dict[str, Any]:
    return row | {"tournament": row["tournament"] and orjson.loads(row["tournament"])}


def _page(rows: list[dict[str, Any]], cursor: str, limit: int) -> tuple[list[dict[str, Any]], int | None]:
    """Of one row more than a page, which tells whether there is another."""
    rows.sort(key=lambda row: -row[cursor])
    return rows[:limit], rows[limit - 1][cursor] if len(rows) > limit else None
