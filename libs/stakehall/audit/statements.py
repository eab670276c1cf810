"""Players' statements, from the ledger alone."""

from collections import Counter
from contextlib import aclosing
from typing import BinaryIO

from stakehall.audit.evidence import Evidence
from stakehall.audit.listing import MatchFilter
from stakehall.books import house_reason
from stakehall.exports.statements import HEADER, as_rows
from stakehall.messages.calls.history import Line, NamedTournament
from stakehall.messages.records.ledger import FEES, HOUSE
from stakehall.messages.records.pools import PoolOrder


async def write_statements(evidence: Evidence, choice: MatchFilter, out: BinaryIO) -> int:
    """Each change to a player's available chips, oldest first. Gives the number of them."""
    balances, games, count = Counter[str](), dict[str | None, str](), 0
    names = await evidence.names()
    out.write(HEADER.encode())
    async with aclosing(evidence.entries()) as entries:
        async for entry in entries:
            if not (request := entry.request) or entry.declined:
                continue
            match = entry.match or entry.tournament or getattr(request, "match", None)
            if game := getattr(request, "game", None):
                games[match] = game
            reason = getattr(request, "note", None) or getattr(request, "reason", None)
            facts = dict(at=entry.at, kind=request.type, match=match, game=games.get(match))
            pool = (
                NamedTournament(id=match, name=request.name)
                if match and isinstance(request, PoolOrder)
                else None
            )
            for account, chips in entry.postings:
                if "/" in account or account in (HOUSE, FEES) or not choice.has_player([names.of(account)]):
                    continue
                balances[account] += chips
                if choice.has_time(entry.at) and choice.has_match(match, games.get(match)):
                    why = reason or house_reason(entry, chips)
                    line = Line.model_validate(
                        dict(facts, chips=chips, balance=balances[account], reason=why, tournament=pool)
                    )
                    out.write(as_rows(names.of(account), [line]).encode())
                    count += 1
    return count
