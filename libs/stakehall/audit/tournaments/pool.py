"""The requests that a tournament's log makes of the wallet."""

from stakehall.messages.records import pools
from stakehall.messages.records import tournaments as stored
from stakehall.messages.records.stakes import WalletRequest
from stakehall.tournaments.log import TournamentLog


def pool_request(log: TournamentLog, record: stored.TournamentRecord) -> WalletRequest | None:
    """What a record asks for, once the log has taken it. A free tournament asks for nothing."""
    order = _order(log, record.change) if log.terms.entry else None
    return WalletRequest(n=log.requests, at=record.at, request=order) if order else None


def _order(log: TournamentLog, change: stored.TournamentChange) -> pools.PoolRequest | None:
    name, game, entry = log.terms.name, log.terms.game, log.terms.entry
    match change, log.ending:
        case stored.EntryAsked(player=player), _:
            return pools.EntryHeld(name=name, game=game, player=player, chips=entry)
        case stored.Left(player=player), _:
            return pools.EntryReturned(name=name, game=game, player=player)
        case stored.Cancelled(ledger_note=note), _:
            return pools.PoolReturned(name=name, game=game, note=note)
        case stored.Concluded(standings=rows), _:
            prizes = {row.player: row.prize for row in rows if row.prize}
            fee_bps, private = log.terms.fee_bps, log.terms.key is not None
            return pools.PoolPaid(name=name, game=game, prizes=prizes, fee_bps=fee_bps, private=private)
        case stored.PayoutUndone(reason=reason), stored.Concluded(standings=rows, fee=fee):
            gains = {row.player: row.prize - entry for row in rows if row.prize != entry}
            return pools.PrizesReversed(name=name, game=game, gains=gains, fee=fee, reason=reason)
    return None
