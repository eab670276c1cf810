"""All that the bot sends waits here, cut into lines that fit and paced to suit the server."""

import asyncio
import re
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from stakehall_irc.allowance import CommandAllowance

MAX_TEXT_BYTES = 340
"""Of a line's 512, this leaves room for the bot's nick, user and host, and for the target."""
MAX_WAITING = 500
BUSY = 30
"""With this many lines waiting, answers to questions give way to the games."""

# Every control character but the two that colour a card.
_CONTROLS = re.compile(r"[\x00-\x02\x04-\x0e\x10-\x1f\x7f-\x9f\u2028\u2029]")

Target = Callable[[], str | None]
"""Asked as a line leaves, since a nick may change hands while it waits. None drops the line."""


@dataclass(frozen=True)
class _WaitingLine:
    verb: str
    target: Target
    text: str


class FloodQueue:
    def __init__(self, send: Callable[[str], None], allowance: CommandAllowance) -> None:
        self._send = send
        self._allowance = allowance
        self._commands: deque[str] = deque()
        self._lines: deque[_WaitingLine] = deque(maxlen=MAX_WAITING)
        self._is_talks_turn = False
        self._stirred = asyncio.Event()

    @property
    def is_busy(self) -> bool:
        return len(self._lines) >= BUSY

    def command(self, line: str) -> None:
        """Commands take turns with talk, so that neither can hold the other up for long."""
        if line not in self._commands:
            self._commands.append(line)
            self._stirred.set()

    def say(self, channel: str, text: str) -> None:
        self._put("PRIVMSG", lambda: channel, text)

    def whisper(self, target: Target, text: str) -> None:
        self._put("NOTICE", target, text)

    async def run(self) -> None:
        while True:
            await self._stirred.wait()
            await asyncio.sleep(self._allowance.wait_s())
            if line := self._next():
                self._allowance.spend()
                self._send(line)
            else:
                self._stirred.clear()

    def _put(self, verb: str, target: Target, text: str) -> None:
        self._lines.extend(_WaitingLine(verb, target, piece) for piece in split(text))
        self._stirred.set()

    def _next(self) -> str | None:
        self._is_talks_turn = not self._is_talks_turn
        if self._is_talks_turn:
            return self._next_talk() or self._next_command()
        return self._next_command() or self._next_talk()

    def _next_command(self) -> str | None:
        return self._commands.popleft() if self._commands else None

    def _next_talk(self) -> str | None:
        while self._lines:
            line = self._lines.popleft()
            if target := line.target():
                return f"{line.verb} {target} :{line.text}"
        return None


def split(text: str) -> Iterator[str]:
    """Cuts between sentences or else words, and never inside a character. No text can begin a command."""
    rest = _CONTROLS.sub(" ", text).strip(" ")
    while len(data := rest.encode(errors="replace")) > MAX_TEXT_BYTES:
        fits = data[:MAX_TEXT_BYTES].decode(errors="ignore")
        piece = fits[: fits.rfind(". ") + 1] or fits.rpartition(" ")[0] or fits
        yield piece
        rest = rest[len(piece) :].lstrip(" ")
    if rest:
        yield data.decode()
