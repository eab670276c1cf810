"""A tournament's final standings, with what the pool pays each player."""

from stakehall.books.payout import fee_on
from stakehall.messages.records.tournaments import Concluded, FinalPlace, TournamentTerms
from stakehall.tournaments.prizes import split
from stakehall.tournaments.progress import TournamentProgress
from stakehall.tournaments.standings import standings


def prize_list(terms: TournamentTerms, progress: TournamentProgress) -> Concluded:
    rows = standings(progress)
    fee = fee_on(entries := terms.entry * len(rows), terms.fee_bps)
    prizes = split(entries - fee, terms.prizes, [row.place for row in rows])
    final = (
        FinalPlace(player=row.player, place=row.place, score=row.score, prize=prize)
        for row, prize in zip(rows, prizes, strict=True)
    )
    return Concluded(standings=tuple(final), fee=fee)
