"""Who lost to whom in a match, a hand or a tournament, with the signs of farming that flags.py looks for."""

from collections.abc import Mapping

from stakehall.books.free_stacks import DAY_MS
from stakehall.messages.names import is_bot
from stakehall.messages.records.ledger import Entry
from stakehall.messages.records.room_stakes import HandSettled
from stakehall.messages.records.stakes import MatchEnded
from stakehall_history.rows import MatchRow, StackRow, TransferRow, WalletRow

_NEW_FOR_MS = 7 * DAY_MS
_NEW_FOR_RESULTS = 5
"""An account that was left to age is still new."""
_QUICK_MOVES_A_SEAT = 3


def is_all_in(risked: int, owned: int) -> bool:
    """Four fifths, so that keeping a few chips back hides nothing."""
    return risked > 0 and 5 * risked >= 4 * owned


def in_match(
    entry: Entry, ended: MatchEnded, match: MatchRow, wallets: Mapping[str, WalletRow]
) -> list[TransferRow]:
    winners = [ended.players[seat] for seat in ended.winners]
    is_early = ended.moves is not None and ended.moves <= _QUICK_MOVES_A_SEAT * len(ended.players)
    return [
        TransferRow(
            entry.seq, loser, winner, entry.at, match.match, 0, match.game,
            chips=match.stake // len(winners),
            lent=0,
            new=_is_new(wallets[loser], entry.at),
            quick=int(is_early or seat in (ended.idle or ())),
            all_in=int(loser in match.all_in.split()),
        )
        for seat, loser in enumerate(ended.players)
        if loser not in winners and not is_bot(loser)
        for winner in winners
        if not is_bot(winner)
    ]  # fmt: skip


def in_hand(
    entry: Entry,
    hand: HandSettled,
    room: MatchRow,
    wallets: Mapping[str, WalletRow],
    stacks: Mapping[str, StackRow],
) -> list[TransferRow]:
    """`stacks` are the people's, before the hand. Each loss is shared out as the winnings were."""
    won = {player: chips for player, chips in hand.payoffs.items() if chips > 0}
    return [
        TransferRow(
            entry.seq, loser, winner, entry.at, room.match, hand.hand, room.game,
            chips=lost * won[winner] // sum(won.values()),
            lent=min(stack.chips, stack.lent) - min(stack.chips - lost, stack.lent),
            new=_is_new(wallets[loser], entry.at),
            quick=0,
            all_in=int(is_all_in(lost, stack.chips)),
        )
        for loser, stack in stacks.items()
        if (lost := -hand.payoffs[loser]) > 0
        for winner in won
        if not is_bot(winner)
    ]  # fmt: skip


def in_pool(
    entry: Entry, game: str, nets: Mapping[str, int], wallets: Mapping[str, WalletRow]
) -> list[TransferRow]:
    """Only the biggest winner counts, so that sharing out the prizes hides nothing."""
    won = {player: chips for player, chips in nets.items() if chips > 0}
    return [
        TransferRow(
            entry.seq, loser, winner, entry.at, entry.subject, 0, game,
            chips=-net * won[winner] // sum(won.values()),
            lent=0,
            new=_is_new(wallets[loser], entry.at),
            quick=0,
            all_in=int(is_all_in(-net, wallets[loser].balance - net)),
        )
        for winner in sorted(won, key=lambda player: (won[player], player))[-1:]
        for loser, net in nets.items()
        if net < 0
    ]  # fmt: skip


def _is_new(wallet: WalletRow, at: int) -> int:
    return int(wallet.results < _NEW_FOR_RESULTS or at - (wallet.joined_at or 0) < _NEW_FOR_MS)
