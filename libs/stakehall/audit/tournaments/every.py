"""Every tournament of a hall, one at a time, and then their lots."""

from collections import defaultdict
from contextlib import aclosing, suppress

from stakehall.audit.disk_index import DiskIndex
from stakehall.audit.evidence import TOURNAMENTS, Evidence
from stakehall.audit.findings import Tally, difference
from stakehall.audit.tournaments.log import TournamentCheck, TournamentEntries, TournamentFault
from stakehall.messages.base import Unreadable
from stakehall.messages.records.commits import Commit
from stakehall.messages.records.pools import POOL_SUBJECT
from stakehall.messages.records.stakes import match_subject
from stakehall.tournaments.lots import lot_share

_Lots = dict[str, tuple[str, str]]
"""By match: the tournament, and the share that it stored."""


async def check_tournaments(evidence: Evidence, scratch: DiskIndex, tally: Tally) -> None:
    """A match's result is taken from the ledger, which the rest of the audit holds against its replay."""
    try:
        async with aclosing(evidence.messages(TOURNAMENTS)) as messages:
            async for stored in messages:
                scratch.put_change(stored.subject.partition(".")[2], stored.data)
    except Unreadable:  # the check of its journal names the damage
        tally.notes.add("no tournament was checked, since their journal is damaged")
        return
    lots: _Lots = {}
    for tournament in scratch.tournaments():
        tally.tournaments += 1
        if scratch.is_log_lost(POOL_SUBJECT + tournament):
            continue
        check = TournamentCheck(tournament, _entries(tournament, scratch))
        try:
            check.run(scratch.changes(tournament))
        except (TournamentFault, Unreadable) as fault:
            tally.problems.add(str(fault), tournament=tournament)
            continue
        if check.is_unsettled:
            tally.notes.add("it is over, and the wallet has yet to settle its pool", tournament=tournament)
        lots |= {match: (tournament, share) for match, share in check.lots.items()}
    with suppress(Unreadable):  # the check of its partition names the break
        await _check_lots(lots, evidence, scratch, tally)


def _entries(tournament: str, scratch: DiskIndex) -> TournamentEntries:
    pool, matches = POOL_SUBJECT + tournament, scratch.matches_of(tournament)
    return TournamentEntries(
        [booked.entry for booked in scratch.requests_after(pool, 0)],
        {
            match: [each.entry for each in scratch.requests_after(match_subject(match), 0)]
            for match in matches
        },
    )


async def _check_lots(lots: _Lots, evidence: Evidence, scratch: DiskIndex, tally: Tally) -> None:
    in_play: defaultdict[str, list[Commit]] = defaultdict(list)
    shares = {}
    async with aclosing(evidence.commits(lots)) as commits:
        async for match, commit, _ in commits:
            in_play[match].append(commit)
            if commit.result:
                shares[match] = lot_share(in_play.pop(match))
    for match, (tournament, share) in lots.items():
        if match not in shares and (evidence.is_partial or scratch.is_log_lost(match_subject(match))):
            tally.notes.add("its lot was not checked, for lack of this log", match, tournament=tournament)
        elif share != shares.get(match, ""):
            what = difference("the lot", share, shares.get(match), "the match's seed and moves give")
            tally.problems.add(what, match, tournament=tournament)
