"""What the players were told, held against what is stored. Each check gives its problems."""

import asyncio
import json
import time
from collections import Counter
from contextlib import aclosing
from itertools import pairwise

from benchmarks.chaos.players import Player
from benchmarks.chaos.witness import Ack, Witness
from deploy.local.cluster import STAKEHALL, Cluster
from stakehall.engine import Result
from stakehall.messages.records.commits import MATCH_KEY, Commit
from stakehall.messages.records.pages import table_journal
from stakehall.store import layout
from stakehall.store.journal import Journal
from stakehall.transport.connection import Connection

CASH_OUT_S = 30
LONGEST_LULL_S = 240


def check_activities(witness: Witness, began: float, ended: float) -> list[str]:
    """Clocks, tournaments and archiving must have gone on while the faults struck."""
    problems = []
    for activity, times in witness.activities.items():
        lull_s = max(later - earlier for earlier, later in pairwise([began, *times, ended]))
        if not times or lull_s > LONGEST_LULL_S:
            problems.append(f"there were no {activity} for {lull_s:.0f} s")
    return problems


async def check_logs(connection: Connection, witness: Witness) -> list[str]:
    acks, seen = list(witness.acks), list(witness.results)  # players may still be playing
    stored, results = await _read_logs(connection)
    moves = {(ack.match, ack.id) for ack in stored}  # each id that a player made is random
    problems = [
        f"{ack} was acknowledged, and is not in the log" for ack in acks if (ack.match, ack.id) not in moves
    ]
    problems += [f"{ack} is in the log {count} times" for ack, count in stored.items() if count > 1]
    for match, outcome in seen:
        result = results.get(match)
        if not result or (list(result.winners), result.reason) != (outcome.winners, outcome.reason):
            problems.append(f"a player saw {match} end as {outcome}, and the log has {result}")
    return problems


async def check_wallets(players: list[Player], starting_chips: int) -> list[str]:
    problems, deadline = [], time.monotonic() + CASH_OUT_S
    for player in players:
        wallet, due = await player.client.wallet(), starting_chips + player.witness.winnings[player.name]
        while wallet.held and time.monotonic() < deadline:  # a cash-out follows the seat's last snapshot
            await asyncio.sleep(0.1)
            wallet = await player.client.wallet()
        if (wallet.available, wallet.held) != (due, 0):
            problems.append(f"{player.name} saw results that leave {due} chips, and has {wallet}")
    return problems


async def check_audit(cluster: Cluster) -> list[str]:
    audit = await asyncio.create_subprocess_exec(
        *STAKEHALL,
        "audit",
        "--json",
        env=cluster.environment("auditor"),
        cwd=cluster.folder,
        stdout=asyncio.subprocess.PIPE,
    )
    output, _ = await audit.communicate()
    if not output:
        return [f"the audit failed with status {audit.returncode}"]
    report = json.loads(output)
    problems = [f"the audit found: {problem}" for problem in report["problems"]]
    return problems + [
        f"the audit's {key} is {report[key]}" for key in ("live", "held", "ledger_sum") if report[key]
    ]


def check_processes(cluster: Cluster) -> list[str]:
    """No process may have crashed or logged an error, nor been refused anything by NATS."""
    problems = [f"NATS refused something: {line}" for line in cluster.violations()]
    for member in cluster.members:
        lines = member.log.splitlines()
        problems += [
            f"{member.name}: {line}" for line in lines if '"level": "error"' in line or "Traceback" in line
        ]
    return problems


async def _read_logs(connection: Connection) -> tuple[Counter[Ack], dict[str, Result]]:
    """The moves are named by their players' ids."""
    stored: Counter[Ack] = Counter()
    results: dict[str, Result] = {}
    for partition in range(await layout.count_partitions(connection)):
        async with aclosing(Journal(connection, table_journal(partition)).read_on()) as batches:
            pages = [page async for batch in batches for page in batch]
        for record in (record for page in pages for record in page.records_starting(MATCH_KEY)):
            match, commit = record.key.removeprefix(MATCH_KEY), Commit.decode(record.data)
            if "id" in (given := commit.input.model_dump()) and "player" in given:
                stored[Ack(match, given["player"], given["id"])] += 1
            if commit.result:
                results[match] = commit.result
    return stored, results
