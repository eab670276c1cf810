"""Decides the next step for each stream. It goes by what the nodes report, so any replica can go on."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Literal

from stakehall.service.copies.reports import Fault, StreamCopies
from stakehall.store.layout import LASTING_STREAM_STARTS

LOOKS_TO_BE_SURE: dict[Fault, int] = {"short": 3, "stuck": 8}
"""The nodes answer at different moments, so a copy that is only being changed may look either once."""


@dataclass(frozen=True)
class Step:
    stream: str
    verb: Literal["get", "read", "LEADER.STEPDOWN", "UPDATE", "PEER.EVACUATE"]
    """Asking the leader for one message or for all, or else an order of JetStream's."""
    body: dict[str, Any]
    node: str | None = None
    """The one that is asked, or whose copy is at fault."""


@dataclass
class _Search:
    """For a message that may be unreadable. A node with a flipped bit still counts it."""

    seq: int
    lacking: set[str] = field(default_factory=set)
    is_over: bool = False


@dataclass
class _Case:
    last_look: StreamCopies | None = None
    faults: Counter[tuple[str, Fault]] = field(default_factory=Counter)
    """For how many looks in a row each node's copy has been so."""
    search: _Search | None = None
    unreadable: set[str] = field(default_factory=set)
    """The nodes that lacked a message which another had."""
    read_whole: str | None = None
    """The leader that has given every message, since the faults were found."""


class CopyRepair:
    def __init__(self, replicas: int) -> None:
        self._replicas = replicas
        self._cases: dict[str, _Case] = {}

    def note_missing(self, stream: str, seq: int) -> None:
        if (case := self._cases.get(stream)) and (
            not case.search or (case.search.is_over and case.search.seq != seq)
        ):
            case.search = _Search(seq)

    def note_answer(self, step: Step, *, is_found: bool) -> None:
        case = self._cases[step.stream]
        if case.search and case.search.seq == step.body["seq"] and step.node:
            if is_found:
                case.unreadable |= case.search.lacking
                case.search = None
            else:
                case.search.lacking.add(step.node)

    def note_reading(self, step: Step, first_unreadable: int | None) -> None:
        case = self._cases[step.stream]
        if first_unreadable is None:
            case.read_whole = step.node
        elif step.node and not (case.search and case.search.seq == first_unreadable and case.search.lacking):
            case.search = _Search(first_unreadable, {step.node})

    def steps(self, streams: dict[str, StreamCopies]) -> list[Step]:
        self._replicas = max([self._replicas, *(len(stream.copies) for stream in streams.values())])
        for name in self._cases.keys() - streams.keys():
            self._cases[name].last_look = None
            self._cases[name].faults.clear()
        return [step for name, stream in streams.items() if (step := self._step(name, stream))]

    def _step(self, name: str, stream: StreamCopies) -> Step | None:
        case = self._cases.setdefault(name, _Case())
        faults = stream.faults(case.last_look)
        case.faults, case.last_look = (
            Counter({each: case.faults[each] + 1 for each in faults.items()}),
            stream,
        )
        case.unreadable &= {copy.node for copy in stream.copies}
        for copy in stream.copies:
            if case.faults[copy.node, "stuck"] == 2:  # the leader may be unable to read what it needs next
                self.note_missing(name, copy.last_seq + 1)
        is_sure = {node: looks >= LOOKS_TO_BE_SURE[fault] for (node, fault), looks in case.faults.items()}
        is_sure |= dict.fromkeys(case.unreadable, True)
        if not is_sure:
            case.read_whole = None
        sound = [copy.node for copy in stream.copies if copy.node not in is_sure]
        if is_sure.get(stream.leader):
            return _hand_over(name, stream, sound)
        search = _searching(name, stream, case, sound)
        if search and case.search and case.search.lacking:
            return search
        return self._replacing(name, stream, case, is_sure) or search  # readers may never stop telling

    def _replacing(
        self, name: str, stream: StreamCopies, case: _Case, is_sure: dict[str, bool]
    ) -> Step | None:
        """NATS gives a copy up only for another node. Of fewer copies, only the leader's is sure to stay."""
        count = len(stream.copies)
        if not is_sure and count == self._replicas - 1:
            return Step(name, "UPDATE", stream.config | {"num_replicas": count + 1})
        if stream.leader in is_sure or not (node := next(filter(is_sure.get, is_sure), None)):
            return None
        if case.read_whole != stream.leader and name.startswith(LASTING_STREAM_STARTS):
            return Step(name, "read", {}, stream.leader)
        if count == self._replicas:
            return Step(name, "UPDATE", stream.config | {"num_replicas": count - 1}, node)
        return Step(name, "PEER.EVACUATE", {"peer": node}, node)


def _searching(name: str, stream: StreamCopies, case: _Case, sound: list[str]) -> Step | None:
    """Only a leader can be asked, so the nodes lead in turn."""
    if not (search := case.search) or search.is_over:
        return None
    if not any(copy.first_seq <= search.seq <= copy.last_seq for copy in stream.copies):
        case.search = None
        return None
    if stream.leader not in search.lacking:
        return Step(name, "get", {"seq": search.seq}, stream.leader)
    step = _hand_over(name, stream, [node for node in sound if node not in search.lacking])
    search.is_over = not step
    return step


def _hand_over(name: str, stream: StreamCopies, nodes: list[str]) -> Step | None:
    return (
        Step(name, "LEADER.STEPDOWN", {"placement": {"preferred": nodes[0]}}, stream.leader)
        if nodes
        else None
    )
