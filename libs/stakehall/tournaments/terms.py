"""What each format allows: games, seats, rounds and prizes."""

from collections.abc import Sequence
from typing import Literal, get_args

from stakehall.messages.refusals import Refusal
from stakehall.tournaments.bracket import table_counts

Format = Literal["swiss", "round_robin", "knockout"]

LEAST_PLAYERS = 2
MOST_PLAYERS: dict[Format, int] = {"swiss": 256, "round_robin": 64, "knockout": 256}
MOST_ROUNDS = 20
"""Of a Swiss."""
_USUAL_LEAST_ROUNDS = 3


def formats_of(seat_counts: Sequence[int], is_room: bool) -> tuple[Format, ...]:
    """Every format can come down to two players, so a game that two cannot play has none."""
    return get_args(Format) if 2 in seat_counts and not is_room else ()


def most_seats(seat_counts: Sequence[int]) -> int:
    """The largest table of a shootout. Any smaller one must be playable too, which rules out teams."""
    seats = 2
    while seats + 1 in seat_counts:
        seats += 1
    return seats


def most_rounds(players: int) -> int:
    """The longest Swiss in which nobody meets twice or gets two byes."""
    return min(_all_play_all(players), MOST_ROUNDS)


def check_terms(
    game: str,
    seat_counts: Sequence[int],
    is_room: bool,
    format: Format,
    seats: int,
    rounds: int | None,
    prizes: Sequence[int],
) -> None:
    """Raises Refusal for terms that no number of entrants could play."""
    if not formats_of(seat_counts, is_room):
        why = "never ends with a winner" if is_room else "cannot be played by two"
        raise Refusal(
            "invalid", f"game: {game} {why}, so it has no tournament format", cause="no_tournaments"
        )
    if seats != 2 and format != "knockout":
        detail = f"format: a {_spelt(format)} has 2 seats at each table; choose knockout for more"
        raise Refusal("invalid", detail, cause="bad_format")
    most = most_seats(seat_counts)
    if not 2 <= seats <= most:
        allowed = "2" if most == 2 else f"2 to {most}"
        detail = f"seats: a tournament of {game} has {allowed} seats at each table, each playing alone"
        raise Refusal("invalid", detail, cause="bad_seats", most=most)
    if rounds is not None:
        _check_rounds(format, rounds)
    _check_prizes(prizes)


def rounds_for(format: Format, players: int, seats: int, asked: int | None) -> int:
    """How many rounds a tournament of so many players has. Raises Refusal if it cannot start."""
    if players < LEAST_PLAYERS:
        detail = f"a tournament needs {LEAST_PLAYERS} players, and this one has {players}"
        raise Refusal("too_few_players", detail)
    if format == "knockout":
        return len(table_counts(players, seats))
    if format == "round_robin":
        return _all_play_all(players)
    most = most_rounds(players)
    if asked is None:  # enough to leave one player with a full score
        return min(max((players - 1).bit_length(), _USUAL_LEAST_ROUNDS), most)
    if asked > most:
        remedy = "start it with fewer rounds, or wait for more players"
        detail = f"rounds: {players} players can play {most} at most, not {asked}; {remedy}"
        raise Refusal("invalid", detail, cause="too_many_rounds", most=most)
    return asked


def _all_play_all(players: int) -> int:
    return players - 1 + players % 2


def _check_rounds(format: Format, rounds: int) -> None:
    if format != "swiss":
        detail = f"rounds: the number of players sets the rounds of a {_spelt(format)}; leave it out"
        raise Refusal("invalid", detail, cause="bad_rounds")
    if not 1 <= rounds <= MOST_ROUNDS:
        cause = "bad_rounds" if rounds < 1 else "too_many_rounds"
        detail = f"rounds: a Swiss has 1 to {MOST_ROUNDS} rounds, not {rounds}"
        raise Refusal("invalid", detail, cause=cause, most=MOST_ROUNDS)


def _check_prizes(prizes: Sequence[int]) -> None:
    if sum(prizes) != 100:
        detail = f"prizes: the percentages add up to {sum(prizes)}; they must add up to 100"
        raise Refusal("invalid", detail, cause="bad_prizes")
    if min(prizes) < 1:
        detail = "prizes: each place that is listed must get 1 percent or more"
        raise Refusal("invalid", detail, cause="bad_prizes")


def _spelt(format: Format) -> str:
    return "Swiss" if format == "swiss" else format.replace("_", " ")
