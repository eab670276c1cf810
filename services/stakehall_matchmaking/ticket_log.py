"""Keeps the tickets in their log. Whatever is asked while one record is being stored shares the next."""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from stakehall.log import Chain, Conflict, Lease, Link, layout, nap
from stakehall.messages.base import Head
from stakehall.messages.records.tickets import SUBJECT, Ticket, TicketChanges
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.service import now_ms
from stakehall_matchmaking.tickets import MAX_CHANGES, Tickets

T = TypeVar("T")

_PASS_S = 0.25


@dataclass
class _Errand:
    act: Callable[[Tickets], Any]
    answer: asyncio.Future[Any]


class TicketLog:
    def __init__(self, link: Link, lease: Lease) -> None:
        self.tickets = Tickets()
        """It may be a record ahead of the log. For an answer that is stored, use `do`."""
        self._chain = Chain(layout.tickets(link), SUBJECT, TicketChanges)
        self._lease = lease
        self._errands: deque[_Errand] = deque()
        self._asked = asyncio.Event()
        self._is_current = False

    async def load(self) -> None:
        await self._chain.stream.ensure()
        await self._read()

    async def do(self, act: Callable[[Tickets], T]) -> T:
        """Gives what `act` gave, once what it changed is stored."""
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._errands.append(_Errand(act, answer))
        self._asked.set()
        return await answer

    async def run(
        self, pass_time: Callable[[Tickets], None], on_stored: Callable[[tuple[Ticket, ...]], None]
    ) -> None:
        while True:
            self._asked.clear()
            answers: list[tuple[_Errand, Callable[[], None]]] = []
            try:
                if not self._is_current:
                    await self._read()
                while self._errands and len(answers) < MAX_CHANGES and self.tickets.changes < MAX_CHANGES:
                    answers.append(self._carry_out(self._errands.popleft()))
                pass_time(self.tickets)
                on_stored(await self._store())
            except Unavailable as error:
                self._is_current = False
                failed = [*(errand for errand, _ in answers), *self._errands]
                answers = [(errand, partial(errand.answer.set_exception, error)) for errand in failed]
                self._errands.clear()
            for errand, give_answer in answers:
                if not errand.answer.done():
                    give_answer()
            if not self._errands:
                await nap(_PASS_S, until=self._asked)

    def _carry_out(self, errand: _Errand) -> tuple[_Errand, Callable[[], None]]:
        try:
            return errand, partial(errand.answer.set_result, errand.act(self.tickets))
        except Refusal as refusal:
            return errand, partial(errand.answer.set_exception, refusal)

    async def _read(self) -> None:
        """The oldest records expire, so the chain is taken up from the first that is left."""
        chain, tickets = Chain(self._chain.stream, SUBJECT, TicketChanges), Tickets()
        if first := await chain.stream.next_record(SUBJECT, 0):
            record = TicketChanges.decode(first.data)
            chain.head, chain.seq = Head(record.n - 1, record.prev), first.seq - 1
        async for record, _ in chain.records():
            for ticket in record.tickets:
                tickets.put(ticket)
        self._chain, self.tickets = chain, tickets
        self._is_current = True

    async def _store(self) -> tuple[Ticket, ...]:
        if changed := self.tickets.take_changes():
            head = self._chain.head
            record = TicketChanges(n=head.n + 1, at=now_ms(), prev=head.hash, tickets=changed)
            await self._append(record)
        return changed

    async def _append(self, record: TicketChanges) -> None:
        try:
            await self._chain.append(record.encode(), self._lease.is_held)
        except Conflict:
            # After a quiet hour every record has expired, and the subject is as if never written.
            if await self._chain.stream.last_record(SUBJECT):
                raise
            self._chain.seq = 0
            await self._chain.append(record.encode(), self._lease.is_held)
