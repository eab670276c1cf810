"""A game of chess in Portable Game Notation."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from stakehall.exports.cells import printable
from stakehall.exports.times import utc
from stakehall.messages.snapshots import Snapshot

GAMES = ("chess",)

_LINE_WIDTH = 79
_AUTOMATIC = "{automatic}"
_NO_BREAK = "\N{NO-BREAK SPACE}"


@dataclass(frozen=True, slots=True)
class PgnGame:
    """A game without its names, which can change after it has ended."""

    white: int
    """The seat."""
    date: str
    rest: str
    """All that follows the players' tags."""

    def text(self, event: str, round: str, players: Sequence[str | None]) -> str:
        tags = {"Event": event, "Site": "Stakehall", "Date": self.date, "Round": round}
        return _header(tags | {"White": players[self.white], "Black": players[1 - self.white]}) + self.rest


class PgnWriter:
    """For one match."""

    def __init__(self) -> None:
        self._started_at: int | None = None
        self._last: Snapshot | None = None
        self._time_control = "-"
        self._plies: list[tuple[str, str | None]] = []
        """Each move that stands, with its comment."""

    def take(self, step: Snapshot) -> None:
        if self._started_at is None:
            self._started_at = step.at
        self._last, is_automatic = step, False
        for event in step.events:
            match event["type"]:
                case "automatic":
                    is_automatic = True
                case "moved":
                    clock = _clock(step.clocks[event["seat"]]) if step.clocks else None
                    self._plies.append((event["san"], _AUTOMATIC if is_automatic else clock))
                case "taken_back":
                    del self._plies[-event["moves"] :]
                case "clocks_set":
                    self._time_control = f"{_seconds(event['bank_ms'])}+{_seconds(event['increment_ms'])}"
                case "long_turns_set":
                    self._time_control = f"1/{_seconds(event['turn_ms'])}"

    def text(self) -> str:
        if not (self._last and (game := self.game())):
            return ""
        tag = self._last.tournament
        return game.text(
            tag.name if tag else "Stakehall match", str(tag.round) if tag else "-", self._last.players
        )

    def game(self) -> PgnGame | None:
        """The game so far. One that is live or was called off has the result `*`."""
        if not (last := self._last):
            return None
        white, started, outcome = last.view.get("first", 0), utc(self._started_at or 0), last.result
        result = "*"
        if outcome and last.state == "ended":
            result = "1/2-1/2" if not outcome.winners else "1-0" if outcome.winners == [white] else "0-1"
        ending = "time forfeit" if outcome and outcome.reason == "time" else "normal"
        tags = {
            "Result": result,
            # After the first seven tags, the export format wants ASCII order.
            "BlackType": "program" if 1 - white in last.bots else None,
            "Match": last.match,
            "Reason": outcome and outcome.reason,
            "Stake": last.stake,
            "Termination": {"playing": "unterminated", "called_off": "abandoned"}.get(last.state, ending),
            "TimeControl": self._time_control,
            "UTCTime": f"{started:%H:%M:%S}",
            "WhiteType": "program" if white in last.bots else None,
        }
        moves = textwrap.fill(" ".join([*self._tokens(), result]), _LINE_WIDTH, break_on_hyphens=False)
        return PgnGame(white, f"{started:%Y.%m.%d}", f"{_header(tags)}\n{moves.replace(_NO_BREAK, ' ')}\n\n")

    def _tokens(self) -> Iterator[str]:
        follows_comment = False
        for ply, (san, comment) in enumerate(self._plies):
            number, is_black = divmod(ply, 2)
            if not is_black or follows_comment:  # after a comment, Black's move is numbered too
                yield f"{number + 1}..." if is_black else f"{number + 1}."
            yield from (san, comment) if comment else (san,)
            follows_comment = bool(comment)


def pgn_of(steps: Iterable[Snapshot]) -> str:
    return _writer_after(steps).text()


def game_of(steps: Iterable[Snapshot]) -> PgnGame | None:
    return _writer_after(steps).game()


def _writer_after(steps: Iterable[Snapshot]) -> PgnWriter:
    writer = PgnWriter()
    for step in steps:
        writer.take(step)
    return writer


def _header(tags: Mapping[str, object]) -> str:
    return "".join(f'[{tag} "{_inert(str(text))}"]\n' for tag, text in tags.items() if text is not None)


def _seconds(time_ms: int) -> str:
    return f"{time_ms / 1000:.3f}".rstrip("0").removesuffix(".")


def _clock(left_ms: int) -> str:
    minutes, rest_ms = divmod(left_ms, 60_000)
    seconds = "0" * (rest_ms < 10_000) + _seconds(rest_ms)
    return f"{{[%clk{_NO_BREAK}{minutes // 60}:{minutes % 60:02}:{seconds}]}}"


def _inert(text: str) -> str:
    return printable(text).replace("\\", "\\\\").replace('"', '\\"')
