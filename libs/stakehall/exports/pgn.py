"""A game of chess in Portable Game Notation."""

import textwrap
from collections.abc import Iterable

from stakehall.events.snapshots import Snapshot
from stakehall.exports.times import utc

GAMES = ("chess",)

_LINE_WIDTH = 79


class PgnWriter:
    """For one match."""

    def __init__(self) -> None:
        self._started_at: int | None = None
        self._last: Snapshot | None = None
        self._plies = 0
        self._tokens: list[str] = []

    def take(self, step: Snapshot) -> None:
        if self._started_at is None:
            self._started_at = step.at
        self._last, is_automatic = step, False
        for event in step.events:
            is_automatic |= event["type"] == "automatic"
            if event["type"] == "moved":
                number, is_black = divmod(self._plies, 2)
                self._plies += 1
                self._tokens += [event["san"]] if is_black else [f"{number + 1}.", event["san"]]
                self._tokens += ["{automatic}"] * is_automatic

    def text(self) -> str:
        """The game so far. One that is live or was called off has the result `*`."""
        if not (last := self._last):
            return ""
        white, started, outcome = last.view.get("first", 0), utc(self._started_at or 0), last.result
        result = "*"
        if outcome and last.state == "ended":
            result = "1/2-1/2" if not outcome.winners else "1-0" if outcome.winners == [white] else "0-1"
        tags = {
            "Event": "Stakehall match",
            "Site": "Stakehall",
            "Date": f"{started:%Y.%m.%d}",
            "Round": "-",
            "White": last.players[white],
            "Black": last.players[1 - white],
            "Result": result,
            "UTCTime": f"{started:%H:%M:%S}",
            "Termination": {"playing": "unterminated", "called_off": "abandoned"}.get(last.state, "normal"),
            "Match": last.match,
            "Stake": last.stake,
            "Reason": outcome and outcome.reason,
        }
        header = "".join(f'[{tag} "{_inert(str(text))}"]\n' for tag, text in tags.items() if text is not None)
        moves = textwrap.fill(" ".join([*self._tokens, result]), _LINE_WIDTH, break_on_hyphens=False)
        return f"{header}\n{moves}\n\n"


def pgn_of(steps: Iterable[Snapshot]) -> str:
    writer = PgnWriter()
    for step in steps:
        writer.take(step)
    return writer.text()


def _inert(text: str) -> str:
    printable = "".join(char if char.isprintable() else " " for char in text)
    return printable.replace("\\", "\\\\").replace('"', '\\"')
