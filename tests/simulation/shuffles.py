"""A short run of its own: something fails between a pledge and its reveal, and nobody may be left out."""

from collections import Counter
from contextlib import suppress
from random import Random

from stakehall.client.pledges import PledgeBook
from stakehall.messages.calls import lobby, table
from stakehall.messages.calls.replicas import Pulse
from stakehall.messages.names import room_id
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.messages.snapshots import Snapshot
from tests.simulation.checks.broken import SHUFFLE, require
from tests.simulation.hall import SECOND, VirtualHall

FAILING = ("table", "matchmaking", "wallet", "gateway", "everything")
SEALED = ("poker_room", "poker", "truco")
_SERVICES = FAILING[:-1]
_RETRY_MS = 300


class ShuffleRun:
    """Each client asks after its matches ten times a second, and reveals at once."""

    def __init__(self, seed):
        self.chance = Random(f"shuffle {seed}")
        self.hall = VirtualHall(seed).start()
        self.dealt = {}
        """Each player's first snapshot with a view."""
        self._down = set()
        self._restarts = Counter()
        """A process has a new name each time that it starts."""
        self._pulse()

    def fail(self, what, for_ms):
        services = set(_SERVICES if what == "everything" else [what])
        self._down |= services
        self._restarts.update(services)
        if cores := services - {"gateway"}:
            self.hall.stop(*cores, cleanly=False)
        self.hall.wait(for_ms)
        # The clients of a gateway take a while to notice that it is back.
        self._down = {"clients"} if "gateway" in services else set()
        self.hall.scheduler.after(self.chance.randint(0, 3 * SECOND), self._down.discard, "clients")
        if cores:
            self.hall.start(*cores, replica=1)

    def start(self, life, call=None, outcome=None):
        """`life` yields a call to make, or a time to wait."""
        if isinstance(outcome, Unavailable) or (call and self._is_cut_off):
            self.hall.scheduler.after(_RETRY_MS, self._call, life, call)
            return
        with suppress(StopIteration):
            wanted = life.throw(outcome) if isinstance(outcome, Refusal) else life.send(outcome)
            if isinstance(wanted, int):
                self.hall.scheduler.after(wanted, self.start, life)
            else:
                self._call(life, wanted)

    def client(self, player, book, first_call=None):
        if first_call:
            yield first_call
        while not (matches := (yield lobby.AskEngagements(player=player)).matches):
            yield 100
        while True:
            shown = Snapshot.decode((yield table.Look(match=matches[0].match, viewer=player)).json)
            if shown.view or shown.result:
                self.dealt[player] = shown
                return
            if move := book.answer(shown):
                with suppress(Refusal):
                    yield table.Move(match=shown.match, player=player, id="reveal", move=move)
            yield 100

    def card_player(self, player, match, book):
        """Reveals for each deck, and gives up the first hand."""
        while True:
            shown = Snapshot.decode((yield table.Look(match=match, viewer=player)).json)
            if shown.legal and shown.shuffle.deck > 1:
                self.dealt[player] = shown
                return
            move = book.answer(shown) or next(
                (each for each in ("fold", "deck") if each in shown.legal), None
            )
            if move:
                with suppress(Refusal):
                    yield table.Move(match=match, player=player, id=move.split()[-1][:30], move=move)
            yield 100

    @property
    def _is_cut_off(self):
        return bool(self._down & {"gateway", "clients"})

    def _call(self, life, call):
        if self._is_cut_off:
            self.start(life, call)
        else:
            self.hall.network.call("gateway", call, lambda outcome: self.start(life, call, outcome), 1500)

    def _pulse(self):
        for service in _SERVICES:
            if service not in self._down:
                self.hall.network.announce(
                    Pulse(
                        service=service,
                        replica=f"{service}-{self._restarts[service]}",
                        release="",
                        positions={},
                    )
                )
        self.hall.scheduler.after(SECOND, self._pulse)


def simulate_shuffle(seed):
    """Returns what failed. Raises Broken."""
    run = ShuffleRun(seed)
    hall, chance = run.hall, run.chance
    ann, bob = hall.players(2)
    books = [PledgeBook(chance.randbytes) for _ in range(2)]
    opened = ann.open_table(chance.choice(["liars_dice", "poker", "truco"]), 10, pledge=books[0].pledge())
    hall.wait(chance.randint(3 * SECOND, 4 * SECOND))
    join = lobby.JoinTable(table=opened.id, player=bob.name, pledge=books[1].pledge())
    run.start(run.client(bob.name, books[1], join))
    hall.scheduler.after(chance.randint(0, 100), run.start, run.client(ann.name, books[0]))
    hall.wait(chance.choice([chance.randint(0, 25), chance.randint(0, 120)]))
    what = FAILING[seed % len(FAILING)]
    for_ms = chance.choice([chance.randint(1, 6 * SECOND), 30 * SECOND])
    run.fail(what, for_ms)
    hall.scheduler.run(30 * SECOND, lambda: len(run.dealt) == 2)
    require(len(run.dealt) == 2, SHUFFLE, f"nothing was dealt after {what} was away")
    for shown in run.dealt.values():
        is_whole = not shown.result and all(shown.shuffle.pledges) and not shown.shuffle.left_out
        require(is_whole, SHUFFLE, f"a player was left out, with {what} away for {for_ms} ms")
    return what


def simulate_later_deck(seed):
    """The same between two hands, in the room or in a match with sealed decks. Returns the game."""
    run = ShuffleRun(seed)
    hall, chance, game = run.hall, run.chance, SEALED[seed % len(SEALED)]
    hall.edit(game, hand_pause=chance.choice(["100ms", "4s"]))
    hall.wait(3 * SECOND)
    ann, bob = players = hall.players(2)
    books = [PledgeBook(chance.randbytes) for _ in players]
    if game == "poker_room":
        match = room_id("MonteCarlo")
        for player, book in zip(players, books, strict=True):
            player.move(match, "sit", pledge=book.pledge())
    else:
        opened = ann.open_table(game, 10, pledge=books[0].pledge())
        match = hall.call(lobby.JoinTable(table=opened.id, player=bob.name, pledge=books[1].pledge())).match
    for player, book in zip(players, books, strict=True):
        hall.scheduler.after(chance.randint(0, 100), run.start, run.card_player(player.name, match, book))
    hall.scheduler.run(10 * SECOND, lambda: any(len(book.kept(match)) == 2 for book in books))
    what, for_ms = FAILING[seed % len(FAILING)], chance.choice([chance.randint(1, 6 * SECOND), 30 * SECOND])
    run.fail(what, for_ms)
    hall.scheduler.run(40 * SECOND, lambda: run.dealt)
    require(run.dealt, SHUFFLE, f"{game} dealt no second hand after {what} was away")
    for shown in run.dealt.values():
        is_whole = all(shown.shuffle.pledges[:2]) and not (
            shown.shuffle.left_out or books[shown.seat].warnings
        )
        require(is_whole, SHUFFLE, f"a player was left out of {game}, with {what} away for {for_ms} ms")
    return game
