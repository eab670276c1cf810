"""What the bridge must remember over a restart: each channel's table, and who may take each seat."""

import asyncio

from stakehall.local import DataFolder, LocalError
from stakehall.messages.base import Message, Unreadable, Versioned

FILE_NAME = "irc-state.json"


class SavedSeat(Message):
    nick: str
    """The last one seen. It says whom to ask the server about, and proves nothing."""
    mask: str | None = None
    signed_on_s: int | None = None
    code_sha256: str | None = None
    """These three are a guest's proofs. A player with a login needs none."""


class SavedGame(Message):
    table: str
    seats: dict[str, SavedSeat]
    """By hall account."""


class _Saved(Versioned):
    games: dict[str, SavedGame]
    """By network and channel, as in `libera #uno`."""


class State:
    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self._writing = asyncio.Lock()
        file = folder.path / FILE_NAME
        try:
            self._games = _Saved.decode(file.read_bytes()).games if file.exists() else {}
        except (Unreadable, OSError) as error:
            raise LocalError(
                f"cannot read {file}: {error}; move it away, and the clock will play out the games in it"
            ) from None

    def game(self, place: str) -> SavedGame | None:
        return self._games.get(place)

    async def keep(self, place: str, game: SavedGame | None) -> None:
        if game:
            self._games[place] = game
        else:
            self._games.pop(place, None)
        # A caller that is cancelled must not free the lock while its thread still writes.
        await asyncio.shield(self._write())

    async def _write(self) -> None:
        async with self._writing:
            text = _Saved(games=self._games).encode().decode()
            await asyncio.to_thread(self._folder.write_secret, FILE_NAME, text)
