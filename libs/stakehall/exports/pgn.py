"""A game of chess in Portable Game Notation."""

import textwrap
from collections.abc import Iterable

from stakehall.exports.times import utc
from stakehall.messages.snapshots import Snapshot

GAMES = ("chess",)

_LINE_WIDTH = 79
_AUTOMATIC = "{automatic}"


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
                if not is_black:
                    self._tokens.append(f"{number + 1}.")
                elif self._tokens[-1] == _AUTOMATIC:  # after a comment, Black's move is numbered too
                    self._tokens.append(f"{number + 1}...")
                self._tokens += [event["san"], _AUTOMATIC] if is_automatic else [event["san"]]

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
            # After those seven, the export format wants ASCII order.
            "Match": last.match,
            "Reason": outcome and outcome.reason,
            "Stake": last.stake,
            "Termination": {"playing": "unterminated", "called_off": "abandoned"}.get(last.state, "normal"),
            "UTCTime": f"{started:%H:%M:%S}",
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
