"""Finding matches and rooms, from the ledger alone."""

from collections.abc import Iterable
from contextlib import aclosing
from dataclasses import dataclass, field

from stakehall.audit.evidence import Evidence
from stakehall.audit.names import PlayerNames
from stakehall.messages.names import is_bot_account
from stakehall.messages.records.ledger import Entry
from stakehall.messages.records.room_stakes import RoomClosed, RoomOpened, StackBought
from stakehall.messages.records.stakes import (
    MatchEnded,
    MatchProposed,
    MatchReversed,
    StakeAdded,
    StakeReturned,
)


@dataclass
class ListedMatch:
    match: str
    game: str
    players: list[str]
    """For a room, everyone who has sat in it."""
    stake: int
    started_at: int
    state: str = "playing"
    ended_at: int | None = None
    winners: list[str] = field(default_factory=list)
    reason: str | None = None
    reversed: bool = False
    private: bool = False
    room: str | None = None
    """A room's name. Its state is open or closed."""
    bot_accounts: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class MatchFilter:
    """Whatever is left out chooses everything. `player` is a name."""

    matches: tuple[str, ...] = ()
    player: str | None = None
    game: str | None = None
    since: int | None = None
    before: int | None = None

    def has_time(self, at: int) -> bool:
        return (self.since is None or at >= self.since) and (self.before is None or at < self.before)

    def has_player(self, players: Iterable[str | None]) -> bool:
        return self.player is None or self.player.lower() in (player and player.lower() for player in players)

    def has_match(self, match: str | None, game: str | None) -> bool:
        return (not self.matches or match in self.matches) and self.game in (None, game)


async def find_matches(evidence: Evidence, choice: MatchFilter) -> list[ListedMatch]:
    """Oldest first. A match is dated by its start, and a room by any time since it first opened."""
    found: dict[str, ListedMatch] = {}
    names = await evidence.names()
    async with aclosing(evidence.entries()) as entries:
        async for entry in entries:
            match, request = entry.match or "", None if entry.declined else entry.request
            if isinstance(request, MatchProposed):
                if choice.has_match(match, request.game) and choice.has_time(entry.at):
                    players = list(map(names.of, request.players))
                    found[match] = ListedMatch(
                        match, request.game, players, request.stake, entry.at, private=bool(request.privacy)
                    )
            elif isinstance(request, RoomOpened):
                if choice.has_match(match, request.game) and (
                    choice.before is None or entry.at < choice.before
                ):
                    room = ListedMatch(match, request.game, [], 0, entry.at, room=request.room)
                    found.setdefault(match, room).state = "open"
            elif isinstance(request, MatchReversed) and request.match in found and request.hand is None:
                found[request.match].reversed = True
            elif request and (listing := found.get(match)):
                _update(listing, entry, names)
                if listing.ended_at is not None and not choice.has_player(listing.players):
                    del found[match]
    chosen = [listing for listing in found.values() if choice.has_player(listing.players)]
    bots = {name for player, name in names.by_id.items() if is_bot_account(player)}
    for listing in chosen:
        listing.bot_accounts = [name for name in listing.players if name in bots]
    return chosen


def _update(listing: ListedMatch, entry: Entry, names: PlayerNames) -> None:
    match entry.request:
        case StakeAdded(player=player) | StackBought(player=player) if (
            names.of(player) not in listing.players
        ):
            listing.players.append(names.of(player))
        case RoomClosed():
            listing.state = "closed"
        case StakeReturned(player=player):
            listing.players = [other for other in listing.players if other != names.of(player)]
        case MatchEnded() as ended:
            listing.players = list(map(names.of, ended.players))
            listing.winners = [player for seat, player in enumerate(listing.players) if seat in ended.winners]
            listing.state = "called_off" if ended.called_off else "ended"
            listing.ended_at, listing.reason = entry.at, ended.reason
