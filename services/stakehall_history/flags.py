"""Finds what looks like farming, among the transfers of the last 90 days. It runs only when the admin asks.

Friends win and lose against many people. So each kind of flag starts from *one-way pairs*: a giver whose
results of that kind are mostly losses to one taker. A regular meets many people who play once and leave, so
a taker to whom a good share of those did not lose is passed over.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from stakehall.books.free_stacks import DAY_MS
from stakehall.messages.calls.flags import (
    MAX_MATCHES_IN_A_FLAG,
    AskFlags,
    Flag,
    FlaggedMatch,
    FlagKind,
    Flags,
)
from stakehall.messages.records.pools import POOL_SUBJECT
from stakehall_history.database import Database
from stakehall_history.rows import TransferRow

_SPAN_MS = 90 * DAY_MS
_SPAN_ENTRIES = 200_000
"""Of the ledger. It bounds the search in a very busy hall."""
_MAX_READ = 50_000
_MAX_LISTED = 2000
"""Transfers, so that an answer fits in one message."""

_FEW, _MANY = 3, 5
_ALL_INS = 4
"""A wallet and a day's free stacks. Reckless friends do now and then lose three in a row."""

_ONE_WAY = """
    WITH recent AS NOT MATERIALIZED (SELECT * FROM transfers WHERE seq > ?1 AND at > ?2),
    sides AS (
        SELECT loser AS giver, winner AS taker, chips, {loss} AS gave FROM recent WHERE {among}
        UNION ALL SELECT winner, loser, chips, {win} FROM recent WHERE {among}
    ),
    pairs AS (
        SELECT giver, taker, count(*) AS met, sum(gave) AS given, total(gave * chips) AS chips,
            sum(count(*)) OVER own AS results, total(total(chips)) OVER own AS all_chips
        FROM sides GROUP BY giver, taker WINDOW own AS (PARTITION BY giver)
    ),
    judged AS (
        SELECT *, 2 * given > results AND 4 * chips >= 3 * all_chips AND given >= {least} AS is_one_way,
            2 * (met - given) > results AND results <= 2 AS won_and_left
        FROM pairs
    ),
    one_way AS MATERIALIZED (
        SELECT giver, taker FROM (
            SELECT *, sum(is_one_way * given) OVER own AS taken, sum(won_and_left) OVER own AS setbacks
            FROM judged WHERE is_one_way OR won_and_left WINDOW own AS (PARTITION BY taker)
        ) WHERE is_one_way AND taken >= ?3 AND taken >= 3 * setbacks
    ),
    both_ways AS MATERIALIZED (
        SELECT giver AS loser, taker AS winner, * FROM one_way UNION ALL SELECT taker, giver, * FROM one_way
    )
    SELECT t.*, giver, taker, r.seq AS reversed FROM recent t CROSS JOIN both_ways USING (loser, winner)
    LEFT JOIN reversals r USING (match, hand) ORDER BY t.seq DESC LIMIT ?4
"""


@dataclass
class PairResult(TransferRow):
    """A transfer, in either direction, between the two of a one-way pair."""

    giver: str
    taker: str
    reversed: int | None
    """The `seq` of its reversal."""


@dataclass(frozen=True)
class Pattern:
    kind: FlagKind
    among: str
    """In SQL, the transfers that are compared."""
    loss: str
    """Which of the giver's losses count as given."""
    win: str
    least: int
    """How many one giver must have given."""
    evidence: Callable[[list[PairResult]], list[PairResult]]
    """Takes a taker's results with all their givers, oldest first. Gives those to flag, if any."""


def flags(database: Database, call: AskFlags) -> Flags:
    by_id = {flag.id: flag for flag in _all_flags(database, call.now)}  # two patterns may find the same
    found = sorted(by_id.values(), key=lambda flag: (-flag.at, flag.id))
    if call.only:
        return Flags(flags=[flag for flag in found if flag.id == call.only], more=False)
    dismissed, listed, room = set(call.dismissed), list[Flag](), _MAX_LISTED
    for flag in found:
        if flag.total and flag.id not in dismissed:
            room -= sum(len(match.winners) * len(match.losers) for match in flag.matches)
            if room < 0 and listed:
                return Flags(flags=listed, more=True)
            listed.append(flag)
    return Flags(flags=listed, more=False)


def lent_in(database: Database, seq: int) -> dict[str, int]:
    """What each player lost of the house's free stacks, in the hand with that `seq`."""
    rows = database.rows(TransferRow, "SELECT * FROM transfers WHERE seq = ? AND lent", seq)
    return {row.loser: row.lent for row in rows}


def _all_flags(database: Database, now: int) -> Iterator[Flag]:
    (last,) = database.select(["seq"], "SELECT coalesce(max(seq), 0) AS seq FROM transfers")
    for pattern in _PATTERNS:
        query, by_taker = _ONE_WAY.format_map(vars(pattern)), defaultdict(list)
        rows = database.rows(PairResult, query, last["seq"] - _SPAN_ENTRIES, now - _SPAN_MS, _FEW, _MAX_READ)
        for row in sorted(rows, key=lambda row: (row.seq, row.loser, row.winner)):
            by_taker[row.taker].append(row)
        for results in by_taker.values():
            if evidence := pattern.evidence(_since_the_last_clean_up(results)):
                yield _flag(pattern.kind, evidence)


def _since_the_last_clean_up(results: list[PairResult]) -> list[PairResult]:
    """A reversed match counts only beside those that ended before its reversal.

    So a flag stays until all of it is reversed, and one later match does not bring it back.
    """
    start = next((row.seq for row in results if not row.reversed), results[-1].seq)
    return [row for row in results if not row.reversed or row.reversed > start]


def _from_new_accounts(results: list[PairResult]) -> list[PairResult]:
    """Five new accounts in five matches, or three that each lost nearly all that they had."""
    losses = [row for row in results if row.new and row.loser == row.giver]
    emptied = {row.giver for row in losses if row.all_in}
    is_many = min(len({row.giver for row in losses}), len({row.seq for row in losses})) >= _MANY
    return results if is_many or len(emptied) >= _FEW else []


def _quick_resignations(results: list[PairResult]) -> list[PairResult]:
    """Five within a day. All the quick resignations of those who took part are flagged."""
    quick = [row for row in results if row.quick and row.loser == row.giver]
    times = sorted({(row.at, row.seq) for row in quick})
    runs = (times[n : n + _MANY] for n in range(len(times) - _MANY + 1))
    in_a_run = {each for run in runs if run[-1][0] - run[0][0] < DAY_MS for each in run}
    givers = {row.giver for row in quick if (row.at, row.seq) in in_a_run}
    return [row for row in quick if row.giver in givers]


def _all_ins(results: list[PairResult]) -> list[PairResult]:
    """Four between the same two, who played little else together on those days."""
    all_ins = [row for row in results if row.all_in]
    days = {(row.giver, row.at // DAY_MS) for row in all_ins}
    played = Counter(row.giver for row in results if (row.giver, row.at // DAY_MS) in days)
    counts, flows = Counter(row.giver for row in all_ins), Counter[str]()
    for row in all_ins:
        flows[row.giver] += _flow(row)
    givers = {giver for giver, count in counts.items() if count >= _ALL_INS and 2 * count >= played[giver]}
    # Each of the two is the other's giver. The pair is flagged once, under the one who gained.
    return [row for row in all_ins if row.giver in givers and (flows[row.giver], row.giver) > (0, row.taker)]


_POOLS = f"match GLOB '{POOL_SUBJECT}*'"
"""They are compared apart, or a tournament's own matches would make every loser look like a real player."""

_PATTERNS = (
    *(
        Pattern("new_accounts", among=among, loss="new", win="0", least=1, evidence=_from_new_accounts)
        for among in (f"NOT {_POOLS}", _POOLS)
    ),
    Pattern("quick_resignations", among="quick", loss="1", win="0", least=1, evidence=_quick_resignations),
    Pattern("all_ins", among="all_in", loss="1", win="1", least=_ALL_INS, evidence=_all_ins),
)


def _flag(kind: FlagKind, evidence: list[PairResult]) -> Flag:
    last, by_match = evidence[-1], defaultdict(list)
    for row in reversed(evidence):
        if not row.reversed:
            by_match[row.seq].append(row)
    shown = list(by_match.values())[:MAX_MATCHES_IN_A_FLAG]
    return Flag(
        id=hashlib.sha256(f"{kind} {last.taker} {last.match} {last.hand}".encode()).hexdigest()[:12],
        kind=kind,
        players=[last.taker, *_distinct(row.giver for rows in shown for row in rows)],
        chips=sum(_flow(row) for row in evidence if not row.reversed),
        at=last.at,
        total=len(by_match),
        matches=[_flagged_match(rows) for rows in shown],
    )


def _flagged_match(rows: list[PairResult]) -> FlaggedMatch:
    is_pool = rows[0].match.startswith(POOL_SUBJECT)
    return FlaggedMatch(
        match=None if is_pool else rows[0].match,
        tournament=rows[0].match.removeprefix(POOL_SUBJECT) if is_pool else None,
        hand=rows[0].hand or None,
        game=rows[0].game,
        at=rows[0].at,
        winners=_distinct(row.winner for row in rows),
        losers=_distinct(row.loser for row in rows),
        chips=sum(row.chips for row in rows),
    )


def _flow(row: PairResult) -> int:
    """The chips that went to the taker."""
    return row.chips if row.winner == row.taker else -row.chips


def _distinct(players: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(players))
