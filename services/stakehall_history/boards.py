"""Scores and leaderboards.

One game's board of all time goes by rating. A period's, and that of all games together, go by points.
In the queries, ?1 is always the banned players.
"""

from typing import Any

import orjson

from stakehall.messages.calls.history import AskLeaders, AskScores, Score, Scores
from stakehall.messages.names import is_bot_account
from stakehall.messages.refusals import Refusal
from stakehall_history.database import Database
from stakehall_history.ratings import ESTABLISHED, WHOLE

MAX_RESULTS_IN_A_PERIOD = 500_000
"""Rated ones, a seat each. They are added up for each question, and other questions wait meanwhile."""

_LAST = 2**62
_NOT_BANNED = "player NOT IN (SELECT value FROM json_each(?1))"
_ON_THE_BOARD = f"rated > 0 AND NOT erased AND {_NOT_BANNED}"
_PROVISIONAL = f"weight < {ESTABLISHED} AS provisional"
_SUMS = ("wins", "losses", "draws", "net", "rated", "rated_wins", "rated_losses", "rated_net")

_IN_THE_PERIOD = "at >= ?6 AND at < ?7 AND NOT private"
_OF_THE_GAME = "(?2 IS NULL OR game = ?2)"
_RATED_RESULTS = (
    f"results INDEXED BY rated_results WHERE points IS NOT NULL AND bot = ?4 AND {_IN_THE_PERIOD}"
)

_POINTS_EVER = """
    SELECT player, sum(points) AS points, sum(rated_losses) AS lost
    FROM scores WHERE rated > 0 AND bot = ?4 GROUP BY player
"""
_POINTS_IN_A_PERIOD = f"""
    SELECT player, sum(points) AS points, sum(lost) AS lost FROM {_RATED_RESULTS} AND {_OF_THE_GAME}
    GROUP BY player
"""
_SUMS_EVER = f"""
    SELECT player, {", ".join(f"sum({column}) AS {column}" for column in _SUMS)}
    FROM scores WHERE player IN (SELECT player FROM listed) GROUP BY player
"""
_SUMS_IN_A_PERIOD = f"""
    SELECT player, sum(won) AS wins, sum(lost) AS losses, sum(drawn) AS draws, sum(net) AS net,
        count(points) AS rated, sum(rated * won) AS rated_wins, sum(rated * lost) AS rated_losses,
        sum(rated * net) AS rated_net
    FROM results r WHERE player IN (SELECT player FROM listed) AND {_IN_THE_PERIOD} AND {_OF_THE_GAME}
        AND NOT EXISTS (SELECT 1 FROM reversals WHERE match = r.match AND hand = r.hand)
    GROUP BY player
"""


def scores(database: Database, call: AskScores) -> Scores:
    """The games played most come first. A rank counts the players above, which is the one longer walk."""
    query = f"""
        SELECT *, {_PROVISIONAL}, CASE WHEN {_ON_THE_BOARD} THEN (
            SELECT 1 + count(*) FROM scores
            WHERE {_ON_THE_BOARD} AND game = own.game AND bot = own.bot AND rating > own.rating
        ) END AS rank
        FROM scores own WHERE player = ?2 AND played
    """
    found = _select(database, query, _as_json(call.banned), call.player)
    return Scores(scores=sorted(found, key=lambda each: (-each.wins - each.losses - each.draws, each.game)))


def leaders(database: Database, call: AskLeaders) -> Scores:
    """Raises Refusal for a period with too many results."""
    is_period = call.since is not None or call.until is not None
    found = (
        _by_points(database, call, is_period) if is_period or not call.game else _by_rating(database, call)
    )
    return Scores(scores=sorted(found, key=lambda each: (each.rank, each.player)))


def _by_rating(database: Database, call: AskLeaders) -> list[Score]:
    query = f"""
        SELECT *, {_PROVISIONAL}, rank() OVER (ORDER BY rating DESC) AS rank FROM (
            SELECT * FROM scores WHERE {_ON_THE_BOARD} AND game = ?2 AND bot = ?4
            ORDER BY rating DESC, player LIMIT ?3
        )
    """
    found = _select(database, query, _as_json(call.banned), call.game, call.limit, call.bots)
    if (
        call.player
        and is_bot_account(call.player) == call.bots
        and all(each.player != call.player for each in found)
    ):
        own = scores(database, AskScores(player=call.player, banned=call.banned)).scores
        found += [score for score in own if score.game == call.game and score.rank]
    return found


def _by_points(database: Database, call: AskLeaders, is_period: bool) -> list[Score]:
    values: list[Any] = [_as_json(call.banned), call.game, call.limit, call.bots, call.player]
    if is_period:
        values += [call.since or 0, _LAST if call.until is None else call.until]
        one_too_many = f"SELECT at FROM {_RATED_RESULTS} LIMIT 1 OFFSET {MAX_RESULTS_IN_A_PERIOD}"
        if database.select(["at"], one_too_many, *values):
            words = f"that period has over {MAX_RESULTS_IN_A_PERIOD:,} results; choose a shorter one"
            raise Refusal("invalid", words, cause="period_too_long")
    query = f"""
        WITH ranked AS (
            SELECT player, points, rank() OVER (ORDER BY points DESC, lost) AS rank,
                row_number() OVER (ORDER BY points DESC, lost, player) AS line
            FROM ({_POINTS_IN_A_PERIOD if is_period else _POINTS_EVER}) LEFT JOIN wallets USING (player)
            WHERE erased IS NOT 1 AND {_NOT_BANNED}
        ), listed AS (SELECT * FROM ranked WHERE line <= ?3 OR player = ?5)
        SELECT sums.*, listed.points, rank, game, rating, coalesce(weight < {ESTABLISHED}, 0) AS provisional
        FROM listed JOIN ({_SUMS_IN_A_PERIOD if is_period else _SUMS_EVER}) sums USING (player)
        LEFT JOIN scores ON scores.player = listed.player AND game = ?2
    """
    return _select(database, query, *values)


def _select(database: Database, query: str, *values: object) -> list[Score]:
    rows = database.select(Score.model_fields.keys() - {"bot"}, query, *values)
    return [Score.model_validate(row | {"points": row["points"] / WHOLE}) for row in rows]


def _as_json(players: tuple[str, ...]) -> str:
    return orjson.dumps(players).decode()
