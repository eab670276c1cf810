"""Chosen matches, replayed and written out as PHH or PGN."""

from collections import defaultdict
from collections.abc import AsyncGenerator, Collection
from contextlib import aclosing
from typing import BinaryIO

from stakehall.audit.evidence import Evidence
from stakehall.audit.listing import MatchFilter
from stakehall.audit.replay import replay_strictly
from stakehall.engine import Catalog
from stakehall.exports.pgn import PgnWriter
from stakehall.exports.phh import HandFinder, as_table
from stakehall.messages.snapshots import SPECTATOR, Snapshot
from stakehall.referee import Replayer


async def write_phh(
    evidence: Evidence, catalog: Catalog, matches: Collection[str], out: BinaryIO, choice: MatchFilter
) -> int:
    """Gives the number of hands. Only the hands of `choice`'s player and dates are written."""
    finders, count = defaultdict[str, HandFinder](HandFinder), 0
    async with aclosing(_steps(evidence, catalog, matches)) as steps:
        async for step in steps:
            for began, fields in finders[step.match].take(step):
                if choice.has_time(began.at) and choice.has_player(fields["players"]):
                    count += 1
                    out.write(as_table(count, fields).encode())
            if step.result:
                del finders[step.match]
    return count


async def write_pgn(evidence: Evidence, catalog: Catalog, matches: Collection[str], out: BinaryIO) -> int:
    """Gives the number of games."""
    writers, count = defaultdict[str, PgnWriter](PgnWriter), 0
    async with aclosing(_steps(evidence, catalog, matches)) as steps:
        async for step in steps:
            writers[step.match].take(step)
            if step.result:
                count += 1
                out.write(writers.pop(step.match).text().encode())
    out.writelines(writer.text().encode() for writer in writers.values())
    return count + len(writers)


async def _steps(
    evidence: Evidence, catalog: Catalog, matches: Collection[str]
) -> AsyncGenerator[Snapshot, None]:
    """The spectator's snapshots, but with every event. A log that does not replay is not passed on."""
    replayers = defaultdict[str, Replayer](lambda: Replayer(catalog))
    names = await evidence.names()
    async with aclosing(evidence.commits(matches)) as commits:
        async for match, commit, data in commits:
            referee = replay_strictly(replayers[match], commit, data, names)
            if referee.result:
                del replayers[match]
            step = Snapshot.decode(names.in_json(referee.shown(SPECTATOR).json))
            yield step.model_copy(update={"events": [event.data for event in commit.events]})
