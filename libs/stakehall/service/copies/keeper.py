"""Asks the nodes, and carries out the steps of a replacement."""

import asyncio
from contextlib import suppress
from typing import Any

import orjson
import structlog

from stakehall.messages.refusals import Unavailable
from stakehall.service.copies.reports import settled_streams
from stakehall.service.copies.steps import CopyRepair, Step
from stakehall.service.leases import Lease
from stakehall.store.streams import MISSING_SUBJECT, Stream, jetstream
from stakehall.transport.connection import Connection

REPORTS_SUBJECT = "$SYS.REQ.SERVER.PING.JSZ"
REPLACING = "replacing a node's damaged copy of a stream"
LOOK_EVERY_S = 2.0

_ANSWER_S = 0.5
_LOG_IN_S = 10
_REFUSED_S = 60
_QUESTION = orjson.dumps({"account": "$G", "streams": True, "config": True})
_log = structlog.get_logger()


def inspector_of(user: str) -> str:
    """The NATS user, in the system account and with that one's password, that asks what the nodes hold."""
    return f"{user}_inspector"


async def keep_copies_whole(connection: Connection, lease: Lease) -> None:
    lease.now_serving()
    repair, inspector = CopyRepair(connection.replicas), connection.twin(name=inspector_of(connection.name))
    in_hand: dict[str, asyncio.Task[None]] = {}

    def hear(lines: bytes) -> None:
        for name, seq in map(bytes.split, lines.splitlines()):
            repair.note_missing(name.decode(), int(seq))

    listener = connection.listen(MISSING_SUBJECT, lambda message: hear(message.data))
    try:
        async with inspector.running(), asyncio.TaskGroup() as tasks:
            while await _logs_in(inspector):
                for step in repair.steps(settled_streams(await _reports(inspector))):
                    if step.stream not in in_hand or in_hand[step.stream].done():
                        in_hand[step.stream] = tasks.create_task(_take(connection, repair, step))
                await asyncio.sleep(LOOK_EVERY_S - _ANSWER_S)
    finally:
        connection.stop_listening(listener)
    await asyncio.sleep(_REFUSED_S)  # the lease then starts it again


async def _logs_in(inspector: Connection) -> bool:
    try:
        await inspector.ready(_LOG_IN_S)
    except Unavailable as error:
        _log.warning("the nodes' copies cannot be compared", user=inspector.name, error=error.detail)
    return inspector.connected


async def _reports(inspector: Connection) -> list[Any]:
    reports: list[Any] = []
    inbox = inspector.client.new_inbox()
    listener = inspector.listen(inbox, lambda answer: reports.append(orjson.loads(answer.data or b"{}")))
    inspector.post(REPORTS_SUBJECT, _QUESTION, inbox)
    await asyncio.sleep(_ANSWER_S)
    inspector.stop_listening(listener)
    return reports


async def _take(connection: Connection, repair: CopyRepair, step: Step) -> None:
    stream = Stream(connection, step.stream, "")
    with suppress(Unavailable):
        if step.verb == "get":
            is_found = bool(await stream.get(step.body["seq"]))
            if await _leads(stream, step.node):
                repair.note_answer(step, is_found=is_found)
        elif step.verb == "read":
            unreadable = await _first_unreadable(stream)
            if await _leads(stream, step.node):
                repair.note_reading(step, unreadable)
        else:
            with jetstream(connection):
                subject = f"$JS.API.STREAM.{step.verb}.{step.stream}"
                answer = await connection.client.request(
                    subject, orjson.dumps(step.body), connection.store_timeout_s
                )
            refusal = orjson.loads(answer.data).get("error")
            _log.warning(REPLACING, stream=step.stream, node=step.node, step=step.verb, refusal=refusal)


async def _leads(stream: Stream, node: str | None) -> bool:
    return bool((info := await stream.info()) and info.cluster and info.cluster.leader == node)


async def _first_unreadable(stream: Stream) -> int | None:
    """Reads the leader's own copy, one message at a time: a consumer may sit on another."""
    if not (info := await stream.info()):
        raise Unavailable(f"{stream.name} is gone")
    after = count = 0
    while after < info.state.last_seq and (stored := await stream.next(after)):
        after, count = stored.seq, count + 1
    return None if count >= info.state.messages else max(after + 1, info.state.first_seq)
