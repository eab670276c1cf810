"""The gate: one stream that says whether the store may be served, and that shuts release 1.0.0 out.

That release waits for ever at a KV_SETTINGS stream whose metadata has `unfinished_restore`. So the gate is
that stream. It also owns every subject of format 1 and takes no message, so an old service that was left
running can neither write nor make its streams again.
"""

import asyncio
from contextlib import suppress
from enum import StrEnum
from typing import Any

import structlog

from stakehall.format1 import layout
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.store.management import create_stream, reconfigure_stream
from stakehall.store.streams import MAKERS, Stream
from stakehall.transport.connection import Connection

GATE = layout.SETTINGS

_STAGE_KEY = "stakehall_stage"
_OLD_RESTORE_KEY = "unfinished_restore"
_LOOK_S = 0.1
_LOOKS_BETWEEN_WARNINGS = 600
_log = structlog.get_logger()


class Stage(StrEnum):
    EMPTY = "empty"
    """There is no gate, and no stream of format 1."""
    FORMAT_1 = "format_1"
    MIGRATING = "migrating"
    CLEARING = "clearing"
    """The migration has checked its copy, and is deleting the original."""
    RESTORING = "restoring"
    REPAIRING = "repairing"
    READY = "ready"
    NEWER = "newer"


UNMIGRATED = (Stage.FORMAT_1, Stage.MIGRATING, Stage.CLEARING)

_WHAT_TO_RUN = {
    Stage.FORMAT_1: "the store is in the format of release 1.0.0; run `stakehall migrate`",
    Stage.MIGRATING: "a migration has not finished; if it was cut short, run `stakehall migrate` again",
    Stage.RESTORING: "a restore has not finished; if it was cut short, run `stakehall restore` again",
    Stage.REPAIRING: "a repair has not finished; if it was cut short, run `stakehall repair` again",
    Stage.NEWER: "a later release has written this store; run that release",
}
_WHAT_TO_RUN[Stage.CLEARING] = _WHAT_TO_RUN[Stage.MIGRATING]


async def read_stage(connection: Connection) -> Stage:
    """It lists the store's streams only if there is no gate."""
    if stage := await _stage_at_gate(connection):
        return stage
    others = set(await layout.streams_present(connection)) - {GATE}  # another service may just have made it
    return Stage.FORMAT_1 if others else Stage.EMPTY


async def set_stage(connection: Connection, stage: Stage, *, shuts_out: bool = True) -> None:
    """Makes the gate if it is missing. With `shuts_out`, no old stream may still have its subjects."""
    config = _gate_config(stage, shuts_out=shuts_out)
    if await Stream(connection, GATE, "").info():
        await reconfigure_stream(connection, GATE, **config)
    else:
        await create_stream(connection, GATE, **config)


def refuse_unless(stage: Stage, *allowed: Stage) -> None:
    """Raises a Refusal that says what to run."""
    if stage not in allowed:
        raise Refusal("forbidden", _WHAT_TO_RUN.get(stage, "no hall has run there; name another source"))


async def wait_until_ready(connection: Connection) -> None:
    """Waits for a store that this release may serve, however long that takes. An empty one is made so."""
    is_maker = not connection.has_own_user or connection.name in MAKERS
    last, looks = None, 0
    while True:
        await connection.ready()
        with suppress(Unavailable):
            stage = await (read_stage(connection) if is_maker else _stage_at_gate(connection))
            if stage is Stage.READY:
                return None
            if stage is Stage.EMPTY:
                return await create_stream(connection, GATE, **_gate_config(Stage.READY, shuts_out=True))
            looks = looks + 1 if stage is last else 0
            if (last := stage) and not looks % _LOOKS_BETWEEN_WARNINGS:
                _log.warning(f"waiting, since {_WHAT_TO_RUN[stage]}")
        await asyncio.sleep(_LOOK_S)


def _gate_config(stage: Stage, *, shuts_out: bool) -> dict[str, Any]:
    return {
        "subjects": layout.ALL_SUBJECTS if shuts_out else [layout.subjects_of(GATE)],
        "max_msg_size": 1,
        "metadata": {_STAGE_KEY: stage.value, _OLD_RESTORE_KEY: "format-2"},
    }


async def _stage_at_gate(connection: Connection) -> Stage | None:
    if not (info := await Stream(connection, GATE, "").info()):
        return None
    metadata = info.config.metadata or {}
    if _STAGE_KEY not in metadata:
        return Stage.RESTORING if _OLD_RESTORE_KEY in metadata else Stage.FORMAT_1
    return next((stage for stage in Stage if stage == metadata[_STAGE_KEY]), Stage.NEWER)
