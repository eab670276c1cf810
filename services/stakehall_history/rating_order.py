"""Rates a game's matches in the order that they ended, and again from any that is reversed."""

from collections.abc import Sequence
from itertools import takewhile

import orjson

from stakehall.books.free_stacks import DAY_MS
from stakehall_history.database import Database
from stakehall_history.ratings import MAX_REPEATS, Skill, rate, share_beaten, weight_after
from stakehall_history.rows import MatchRow, ReratingRow, ResultRow, Row, ScoreRow, SeatRow

MATCHES_AT_A_TIME = 250
"""Questions are answered between two steps of a re-rating, and its memory does not grow with its length."""


def rate_match(
    match: MatchRow, seats: Sequence[SeatRow], results: Sequence[ResultRow], scores: Sequence[ScoreRow]
) -> None:
    """Changes the seats, results and scores, which are all in the match's order of seats."""
    for seat, result, score in zip(seats, results, scores, strict=True):
        _set_points(result, score, None)
        seat.mu, seat.sigma, seat.weight, seat.rating_change = score.mu, score.sigma, score.weight, None
        score.through = match.seq
    if match.reversed:
        return
    at, places = match.ended_at or 0, match.seat_places
    for score in scores:
        score.recent = _last_day(score, at)
    weights = _weights(scores, places)
    before = [Skill(score.mu, score.sigma) for score in scores]
    after = rate(before, places) if any(weights) else before
    for seat, score, old, new, weight in zip(seats, scores, before, after, weights, strict=True):
        _set_skill(score, old.toward(new, weight), score.weight + weight)
        seat.rating_change = score.rating - old.rating
        _remember(score, at, match.players)
    for n, weight in enumerate(weights):
        _set_points(results[n], scores[n], round(weight * share_beaten(places, n)))


def unfinished(database: Database) -> list[ReratingRow]:
    return database.rows(ReratingRow, "SELECT * FROM reratings WHERE seq")


def rerated(database: Database, rerating: ReratingRow) -> list[Sequence[Row]]:
    """The rows after one more step of a re-rating, a table at a time."""
    game, query = rerating.game, "SELECT * FROM matches WHERE rated AND seq AND game = ? AND seq >= ?"
    matches = database.rows(MatchRow, f"{query} ORDER BY seq LIMIT ?", game, rerating.seq, MATCHES_AT_A_TIME)
    matches.sort(key=lambda match: match.seq)
    keys = [(player, match.seq) for match in matches for player in match.players.split()]
    seats = {(seat.player, seat.seq): seat for seat in database.fetch(SeatRow, [key[::-1] for key in keys])}
    ended_at = {match.seq: match.ended_at for match in matches}
    found = database.fetch(ResultRow, [(player, ended_at[seq], seq) for player, seq in keys])
    results = {(result.player, result.seq): result for result in found}
    firsts = {player: seats[player, seq] for player, seq in reversed(keys)}
    scores = {score.player: score for score in database.fetch(ScoreRow, [(each, game) for each in firsts])}
    _rewind(database, scores, [seat for seat in firsts.values() if scores[seat.player].through >= seat.seq])
    for match in matches:
        own = [(player, match.seq) for player in match.players.split()]
        rate_match(
            match,
            [seats[key] for key in own],
            [results[key] for key in own],
            [scores[player] for player, _ in own],
        )
    following = matches[-1].seq + 1 if len(matches) == MATCHES_AT_A_TIME else 0
    return [list(seats.values()), found, list(scores.values()), [ReratingRow(game, following)]]


def _rewind(database: Database, scores: dict[str, ScoreRow], seats: list[SeatRow]) -> None:
    """Puts each seat's player back to where they stood before that match."""
    for seat in seats:
        _set_skill(scores[seat.player], Skill(seat.mu, seat.sigma), seat.weight)
        scores[seat.player].recent = ""
    query = """
        WITH RECURSIVE walk (seq, player, found) AS (
            SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]'), 0 FROM json_each(?1)
            UNION ALL SELECT back_in_game, player, found + (rating_change IS NOT NULL)
            FROM walk CROSS JOIN seats USING (seq, player) WHERE found < ?2
        )
        SELECT player, walk.seq, ended_at, players
        FROM walk CROSS JOIN seats USING (seq, player) CROSS JOIN matches USING (match)
        WHERE found < ?2 AND rating_change IS NOT NULL
    """
    places = orjson.dumps([(seat.back_in_game, seat.player) for seat in seats]).decode()
    earlier = database.select(["player", "seq", "ended_at", "players"], query, places, MAX_REPEATS)
    for row in sorted(earlier, key=lambda row: row["seq"]):
        score = scores[row["player"]]
        score.recent = _last_day(score, row["ended_at"])
        _remember(score, row["ended_at"], row["players"])


def _weights(scores: Sequence[ScoreRow], places: Sequence[int]) -> list[int]:
    """By seat, the mean over its rivals."""
    weights = []
    for seat, score in enumerate(scores):
        rivals = [other for n, other in enumerate(scores) if places[n] != places[seat]]
        rivals = rivals or [other for other in scores if other is not score]
        weights.append(sum(weight_after(_repeats(score, rival)) for rival in rivals) // len(rivals))
    return weights


def _repeats(one: ScoreRow, other: ScoreRow) -> int:
    """A score remembers few matches, so the higher count is taken."""
    return max(one.recent.count(f" {other.player} "), other.recent.count(f" {one.player} "))


def _last_day(score: ScoreRow, at: int) -> str:
    """Times are padded, and so compare as text."""
    lines = score.recent.splitlines(keepends=True)[:MAX_REPEATS]
    return "".join(takewhile(f"{at - DAY_MS + 1:015}".__lt__, lines))


def _remember(score: ScoreRow, at: int, players: str) -> None:
    others = " ".join([player for player in players.split() if player != score.player])
    score.recent = f"{at:015} {others} \n{score.recent}"


def _set_points(result: ResultRow, score: ScoreRow, points: int | None) -> None:
    score.points += (points or 0) - (result.points or 0)
    result.points = points


def _set_skill(score: ScoreRow, skill: Skill, weight: int) -> None:
    score.mu, score.sigma, score.rating, score.weight = skill.mu, skill.sigma, skill.rating, weight
