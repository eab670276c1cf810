"""Who has left, judged by when a gateway last had a socket of theirs. Pure."""

from collections.abc import Iterable

from stakehall.messages.records.lobby import SavedPresence


class LobbyPresence:
    """A player who has never had a socket is never away. Times are milliseconds on any one clock."""

    def __init__(self, away_after_ms: int) -> None:
        self._away_after_ms = away_after_ms
        self._seen_at: dict[str, int] = {}

    def note_sockets(self, players: Iterable[str], now: int) -> None:
        self._seen_at.update(dict.fromkeys(players, now))

    def note_request(self, player: str, now: int) -> None:
        """Whoever asks for a match is there. If their socket is long gone, they now play without one."""
        if self._seen_at.get(player, now) <= now - self._away_after_ms:
            del self._seen_at[player]
        elif player in self._seen_at:
            self._seen_at[player] = now

    def away(self, players: Iterable[str], now: int) -> frozenset[str]:
        since = now - self._away_after_ms
        return frozenset(player for player in players if self._seen_at.get(player, now) <= since)

    def forget_all_but(self, waiting: set[str], now: int) -> None:
        """Drops the absent who wait for nothing: their next request would drop them anyway."""
        since = now - self._away_after_ms
        for player in {player for player, at in self._seen_at.items() if at <= since} - waiting:
            del self._seen_at[player]

    def saved(self, waiting: set[str], now: int) -> SavedPresence:
        known = set(filter(self._seen_at.__contains__, waiting))
        away = self.away(known, now)
        return SavedPresence(present=tuple(sorted(known - away)), away=tuple(sorted(away)))

    def restore(self, saved: SavedPresence, now: int) -> None:
        self.note_sockets(saved.away, now - self._away_after_ms)
        self.note_sockets(saved.present, now)
