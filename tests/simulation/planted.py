"""Faults to plant in the cores, each to prove that the simulation would catch it. Each gives a patch."""

from functools import partial
from unittest.mock import patch

from stakehall.core.outputs import Answer
from stakehall.core.wallet_client import Unbooked
from stakehall.engine.terms.offers import Offers
from stakehall.messages.calls.table import Look, Move
from stakehall.referee import Referee
from stakehall_matchmaking.tournaments.core import TournamentsCore
from stakehall_table.disruption import DisruptionWatch
from stakehall_table.partition import Partition
from stakehall_table.runner import MatchRunner
from stakehall_wallet.core import WalletCore
from tests.simulation.store import MemoryJournal


def answers_at_once(kind):
    """A partition sends its answer to this kind of call without waiting for the page."""
    take_call = Partition.take_call

    def hasty(core, call, reply_to):
        take_call(core, call, reply_to)
        outputs = core._turn.outputs
        if type(call) is kind and outputs and type(outputs[-1]) is Answer:
            core.at_once.append(outputs.pop())

    return patch.object(Partition, "take_call", hasty)


def pays_twice():
    """The wallet books a hand again when its sender, having lost the answer, repeats the request."""
    book = WalletCore._book

    def forgetful(core, call):
        sender = core.state.senders.get(call.sender)
        for number, request in enumerate(call.requests, call.first):
            if sender and number <= sender.through and '"hand_settled"' in request.data:
                core._enter(request.subject, request.data.encode(), None)
        return book(core, call)

    return patch.object(WalletCore, "_book", forgetful)


def deposed_leader_writes():
    """A writer that has lost its place goes on at the journal's end, from the state that it had."""
    append = MemoryJournal.append

    def stubborn(journal, *page, **options):
        last = journal.stream.page(len(journal.stream.messages))
        if last and last.n > journal.chain.seq and journal.name.startswith("table"):
            journal.go_on_from(last)
        return append(journal, *page, **options)

    return patch.object(MemoryJournal, "append", stubborn)


def outage_from_last_move():
    """All the time since a match's last commit counts as lost."""
    inputs_due = MatchRunner._inputs_due

    def generous(runner, referee, now):
        outage = runner.summary.outage
        if outage and outage.length_ms and (lost_ms := runner.now - runner.summary.at) > outage.lost_ms:
            runner.summary.outage = outage.model_copy(update={"lost_ms": lost_ms, "length_ms": lost_ms})
        return inputs_due(runner, referee, now)

    return patch.object(MatchRunner, "_inputs_due", generous)


def shows_first_seats_view():
    """Every viewer gets the snapshot of the first seat."""
    shown = MatchRunner.shown
    return patch.object(
        MatchRunner,
        "shown",
        lambda runner, referee, viewer: shown(runner, referee, [*referee.viewers, viewer][0]),
    )


def admits_anyone():
    """A private match is shown to whoever asks."""
    return patch.object(Referee, "admits", lambda referee, viewer: True)


def saves_no_requests():
    """A partition's saved state leaves out the requests that the wallet has yet to book."""
    return patch.object(
        Partition, "save", lambda core: core.index.model_copy(update={"unbooked": Unbooked()}).encode()
    )


def keeps_lapsed_offers():
    """An offer stays open when the seat that could accept it moves."""
    return patch.object(Offers, "lapsed", lambda offers, turns: [])


def forgets_boards():
    """After a start, the tournaments' core does not know which pairings have their match."""
    start = TournamentsCore.start

    def forgetful(core, served_until):
        for log in core.state.live.values():
            log.boards.clear()
        start(core, served_until)

    return patch.object(TournamentsCore, "start", forgetful)


def hurries_a_reveal():
    """A partition takes no notice of the services between it and the players."""
    return patch.object(DisruptionWatch, "is_disrupted", False)


PLANTED = {
    "hurry-a-reveal": hurries_a_reveal,
    "open-a-board-twice": forgets_boards,
    "keep-lapsed-offers": keeps_lapsed_offers,
    "answer-before-storing": partial(answers_at_once, Move),
    "pay-twice": pays_twice,
    "deposed-leader-writes": deposed_leader_writes,
    "read-unstored-move": partial(answers_at_once, Look),
    "outage-from-last-move": outage_from_last_move,
    "show-another-seat": shows_first_seats_view,
    "show-a-private-match": admits_anyone,
    "save-too-little": saves_no_requests,
}
