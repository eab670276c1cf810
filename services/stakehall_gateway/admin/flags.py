"""What the admin does with history's flags: lists them, dismisses one, or reverses all its matches."""

import asyncio
from collections import Counter, deque
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from stakehall.books import reversal_of
from stakehall.messages.calls.flags import AskFlags, Flag, FlaggedMatch, FlagKind, Flags, ReversedFlag
from stakehall.messages.calls.history import FindHand, FindPrizes
from stakehall.messages.calls.tournaments import ReversePrizes
from stakehall.messages.calls.wallet import AskBalance, AskSettlement, BookOnce
from stakehall.messages.records.admin import TrailLine
from stakehall.messages.records.ledger import Entry, Posting
from stakehall.messages.records.stakes import reversal_subject
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.service.context import Context, now_ms
from stakehall.store.registry import Registry
from stakehall_gateway.accounts.names import Names
from stakehall_gateway.rooms import Rooms

DISMISSAL = "dismiss_flag"
"""This action's line in the trail is all that is stored of a dismissal."""

_MAX_DISMISSED = 5000
_STAND_UP_WITHIN_S = 2.0
_LOOK_AGAIN_S = 0.1

Gains = Mapping[str, int]


class _Undoing(NamedTuple):
    gains: Gains
    """What it takes back from each player."""
    book: Callable[[], Awaitable[Entry]]


class FlagReview:
    def __init__(self, context: Context, trail: Registry, rooms: Rooms, names: Names) -> None:
        self._bus = context.bus
        self._trail = trail
        self._rooms = rooms
        self._names = names
        self._dismissed: deque[str] = deque(maxlen=_MAX_DISMISSED)
        trail.follow(TrailLine, self._on_line)

    async def open(self) -> Flags:
        await self._trail.catch_up()
        return await self._bus.call(AskFlags(now=now_ms(), dismissed=tuple(self._dismissed)))

    async def kinds_by_player(self) -> dict[str, list[FlagKind]] | None:
        """The kinds of the open flags that name each player. None if history does not answer."""
        try:
            found = await self.open()
        except Unavailable:
            return None
        kinds: dict[str, set[FlagKind]] = {}
        for flag in found.flags:
            for player in flag.players:
                kinds.setdefault(player, set()).add(flag.kind)
        return {player: sorted(own) for player, own in kinds.items()}

    async def find(self, flag_id: str) -> Flag:
        for flag in (await self._bus.call(AskFlags(now=now_ms(), only=flag_id))).flags:
            return flag
        raise Refusal(
            "not_found", "that flag has changed or gone; list the flags again", cause="no_such_flag"
        )

    async def reverse(self, flag: Flag, reason: str) -> ReversedFlag:
        """Newest first, which takes each gain back from whoever had it last. Safe to repeat."""
        undoings = await asyncio.gather(*(self._undoing(match, reason) for match in flag.matches))
        await self._bring_chips_home([each.gains for each in undoings])
        entries = [await each.book() for each in undoings]
        return ReversedFlag(
            reversed=len(entries),
            left=flag.total - len(entries),
            postings=_summed(posting for entry in entries for posting in entry.postings),
            covered=_summed(posting for entry in entries for posting in entry.covered or ()),
        )

    async def _undoing(self, flagged: FlaggedMatch, reason: str) -> _Undoing:
        if tournament := flagged.tournament:
            prizes = await self._bus.call(FindPrizes(tournament=tournament))
            return _Undoing(prizes.gains, partial(self._reverse_prizes, tournament, reason))
        assert flagged.match
        if flagged.hand is None:
            reversal = reversal_of((await self._bus.call(AskSettlement(match=flagged.match))).entry, reason)
        else:
            hand = await self._bus.call(FindHand(match=flagged.match, hand=flagged.hand))
            reversal = reversal_of(hand.settlement, reason, hand.lent)
        assert reversal  # only a result is flagged
        order = BookOnce(subject=reversal_subject(reversal.match, reversal.hand), request=reversal)
        return _Undoing(reversal.gains, partial(self._bus.call, order))

    async def _reverse_prizes(self, tournament: str, reason: str) -> Entry:
        await self._bus.call(ReversePrizes(tournament=tournament, reason=reason))
        reversal = (await self._bus.call(FindPrizes(tournament=tournament))).reversal
        assert reversal  # the tournament answers once the wallet has booked it
        return reversal

    async def _bring_chips_home(self, gains: Sequence[Gains]) -> None:
        """A reversal takes only what is in a wallet. Gains on a table would be kept, at the house's cost."""
        if not (parked := await self._with_gains_on_a_table(gains)):
            return
        await asyncio.gather(*map(self._rooms.evict, parked))
        for _ in range(round(_STAND_UP_WITHIN_S / _LOOK_AGAIN_S)):
            await asyncio.sleep(_LOOK_AGAIN_S)
            if not (parked := await self._with_gains_on_a_table(gains)):
                return
        name = await self._names.shown(self._names.of, parked[0])
        raise Refusal(
            "match_in_play",
            f"{name} has these chips in a live match, hand or tournament; "
            "call it off or let it end, and try again",
            cause="gains_in_play",
            name=name,
        )

    async def _with_gains_on_a_table(self, gains: Sequence[Gains]) -> list[str]:
        winners = list({player for each in gains for player, gain in each.items() if gain > 0})
        balances = await asyncio.gather(*(self._bus.call(AskBalance(player=player)) for player in winners))
        wallets = dict(zip(winners, balances, strict=True))
        short = _who_runs_short(gains, {player: each.available for player, each in wallets.items()})
        return [player for player in short if wallets[player].held]

    def _on_line(self, _: str, old: TrailLine | None, line: TrailLine | None) -> None:
        if line and not old and line.action == DISMISSAL and line.facts:
            self._dismissed.append(line.facts["flag"])


def _who_runs_short(gains: Iterable[Gains], available: Mapping[str, int]) -> list[str]:
    left, short = Counter(available), set[str]()
    for each in gains:
        left.subtract(each)
        short.update(player for player in each if left[player] < 0)
    return sorted(short)


def _summed(postings: Iterable[Posting]) -> list[Posting]:
    sums: Counter[str] = Counter()
    for account, chips in postings:
        sums[account] += chips
    return sorted(((account, chips) for account, chips in sums.items() if chips), key=lambda each: each[1])
