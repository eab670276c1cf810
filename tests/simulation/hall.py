"""A hall of real cores on a virtual clock. With no faults it is a quick hall for tests of decisions."""

import itertools
from random import Random

from stakehall.core.base import SAVE_EVERY
from stakehall.core.configuration import Configuration
from stakehall.engine import Catalog
from stakehall.messages.base import CALL_TIMEOUT_MS
from stakehall.messages.calls.history import SCORES, STATEMENTS
from stakehall.messages.calls.replicas import Alive
from stakehall.messages.names import partition_of
from stakehall.messages.records.admin import Edits
from stakehall.messages.records.commits import MATCH_KEY, Commit
from stakehall.messages.records.pages import LEDGER, table_journal
from stakehall.messages.refusals import Refusal
from stakehall.settings import Settings
from stakehall_clock.core import ClockCore
from stakehall_history.index import entries_in
from stakehall_matchmaking.core import MatchmakingCore
from stakehall_matchmaking.tournaments.core import TournamentsCore
from stakehall_table.partition import Partition
from stakehall_wallet.core import WalletCore
from tests.simulation.faults import Faults
from tests.simulation.history import IndexOfThePast
from tests.simulation.network import Network
from tests.simulation.replicas import Replica
from tests.simulation.scheduler import Scheduler
from tests.simulation.store import MemoryStream
from tests.simulation.visitor import VirtualVisitor

SECOND, MINUTE, HOUR, DAY = 1000, 60_000, 3_600_000, 86_400_000
CORES = {
    "wallet": WalletCore,
    "table": Partition,
    "matchmaking": MatchmakingCore,
    "clock": ClockCore,
    "tournaments": TournamentsCore,
}
REPLICAS = 3

_SETTLE_MS = 20
_BEAT_MS = 1000


class VirtualHall:
    """Time passes only inside `call`, `wait` and `idle`."""

    def __init__(self, seed=0, *, modules=None, save_every=SAVE_EVERY, **settings):
        self.scheduler = Scheduler()
        self.faults = Faults(Random(seed))
        self.network = Network(self.scheduler, self.faults, lambda: self.lobby_shards)
        self.save_every = save_every
        self.least_sleep_ms = 0
        self.streams = {}
        self.observer = None
        """Told of each stored page, each idle shell, each change of leaders, and anything unreadable."""
        self._settings = Settings.model_validate(settings)
        self.install(modules)
        self.history = IndexOfThePast(self)
        partitions = sorted({0, *map(partition_of, self.configuration.rooms)})
        shares = {"table": partitions, "matchmaking": range(self._settings.lobby_shards)}
        self.shares = {
            (service, share): self._replicas(service, share)
            for service in CORES
            for share in shares.get(service, [0])
        }
        """The replicas of each service and share. The partitions are the first, and those with a room."""
        self._numbers = itertools.count(1)
        self._beat()

    # The operator's part.

    def install(self, modules):
        """The games that cores get from their next start: the bundled ones, and those in this folder."""
        self.configuration = Configuration(self._settings, Catalog(modules) if modules else Catalog.bundled())

    def edit(self, scope, **values):
        """Sets the admin's edits to a game's config."""
        self.configuration.apply_edits(
            scope, Edits(values={key: str(value) for key, value in values.items()})
        )
        assert not self.configuration.unfit_edits, self.configuration.unfit_edits

    def start(self, *services, replica=0):
        """With no names, every service."""
        if (not services or "history" in services) and not self.network.servers[SCORES]:
            self.network.serve(STATEMENTS, self.history.take)
            self.network.serve(SCORES, self.history.take)
        for replicas in self._shares_of(services):
            replicas[replica].lead()
        self.wait(_SETTLE_MS)
        return self

    def add_lobby_shard(self):
        """The others learn of it from the next beat."""
        share = self.lobby_shards
        self.shares["matchmaking", share] = self._replicas("matchmaking", share)
        self.shares["matchmaking", share][0].lead()

    @property
    def lobby_shards(self):
        return len(self._shares_of(["matchmaking"]))

    def stop(self, *services, cleanly=True):
        if cleanly:
            self.wait(_SETTLE_MS)
        if not services or "history" in services:
            self.network.servers[STATEMENTS].clear()
            self.network.servers[SCORES].clear()
        for replica in itertools.chain(*self._shares_of(services)):
            replica.stop(cleanly=cleanly)

    def restart(self, *services, after_ms=0, cleanly=True):
        self.stop(*services, cleanly=cleanly)
        self.idle(after_ms)
        self.start(*services)

    # Time.

    @property
    def now(self):
        return self.scheduler.now

    def wait(self, ms):
        self.scheduler.run(ms)

    def idle(self, ms):
        """Like `wait`, for hours in which no deadline falls: cores wake only a hundred times."""
        self.least_sleep_ms = ms // 100
        self.wait(ms)
        self.least_sleep_ms = 0
        for shell in self.shells():
            shell.wake()

    def step_clock(self, ms):
        """Steps the wall clock alone."""
        self.scheduler.wall_offset += ms

    # Calls.

    def send(self, call, caller="test"):
        """Returns a list, which gets the outcome when it comes."""
        outcomes = []
        self.network.call(caller, call, outcomes.append)
        return outcomes

    def together(self, *calls):
        """Makes calls at the same moment, and returns each one's answer or Refusal."""
        sent = [self.send(call) for call in calls]
        self.scheduler.run(CALL_TIMEOUT_MS, lambda: all(sent))
        self.wait(_SETTLE_MS)
        return [outcome for (outcome,) in sent]

    def call(self, call):
        """Returns once what it set off has died down. Raises Refusal."""
        (outcome,) = self.together(call)
        if isinstance(outcome, Refusal):
            raise outcome
        return outcome

    def new_id(self):
        return f"id{next(self._numbers)}"

    def player(self, chips=1000):
        player = VirtualVisitor(self, f"p{next(self._numbers)}")
        player.grant(chips)
        return player

    def players(self, count):
        return [self.player() for _ in range(count)]

    @property
    def spectator(self):
        return VirtualVisitor(self, "")

    def match(self, game="four_in_a_row", stake=10, *, players=None, **terms):
        """A started match: its id, and its players by seat."""
        host, *others = players = players or self.players(2)
        table = host.open_table(game, stake, seats=len(players), **terms)
        return [each.join(table.id) for each in others][-1].match, players

    def match_and_mover(self, game="four_in_a_row", stake=10):
        match, players = self.match(game, stake)
        return match, players[self.spectator.look(match).to_act[0]]

    # What is running, and what is stored.

    def shells(self, *services):
        return [each.shell for each in itertools.chain(*self._shares_of(services)) if each.is_serving]

    def core(self, service, share=0):
        (core,) = [each.shell.core for each in self.shares[service, share] if each.is_serving]
        return core

    def is_loaded(self, match):
        runner = self.core("table", partition_of(match)).runners.get(match)
        return bool(runner and runner.referee)

    def stream(self, journal):
        if journal not in self.streams:
            self.streams[journal] = MemoryStream(journal, self._note_page)
        return self.streams[journal]

    def commits(self, match):
        pages = self.stream(table_journal(partition_of(match))).pages()
        return [Commit.decode(each.data) for page in pages for each in page.records_of(MATCH_KEY + match)]

    def entries(self):
        return [entry for page in self.stream(LEDGER).pages() for entry in entries_in(page)]

    # What replicas and shells report.

    def note_idle(self, shell):
        if self.observer:
            self.observer.on_idle(shell)

    def note_leaders(self):
        if self.observer:
            self.observer.on_leaders()

    def note_unreadable(self, error):
        if self.observer:
            self.observer.on_unreadable(error)

    def _note_page(self, journal, page):
        if self.observer:
            self.observer.on_page(journal, page)

    def _replicas(self, service, share):
        def make_core(*given):
            return CORES[service](*given, *[self.lobby_shards] * (service == "matchmaking"))

        return [Replica(self, f"{service}.{share}-{number}", make_core, share) for number in range(REPLICAS)]

    def _shares_of(self, services):
        return [replicas for (service, _), replicas in self.shares.items() if service in (services or CORES)]

    def _beat(self):
        """Tells matchmaking which partitions are served, and of any shards that have been added."""
        if (shards := self.lobby_shards) > self._settings.lobby_shards:
            self.network.announce(
                Alive(service="matchmaking", replica="", shares=shards, held=(), serving=())
            )
        for shell in self.shells("table"):
            held = (shell.core.number,)
            self.network.announce(
                Alive(service="table", replica=shell.name, shares=8, held=held, serving=held)
            )
        self.scheduler.after(max(_BEAT_MS, self.least_sleep_ms), self._beat)


def refusal(action, *arguments, **options):
    """The Refusal that an action must raise."""
    try:
        answer = action(*arguments, **options)
    except Refusal as raised:
        return raised
    raise AssertionError(f"it was not refused: {answer}")
