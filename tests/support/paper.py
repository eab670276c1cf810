"""A hall's stored messages made by its own referee and books, with no server; and forgeries of them."""

import hashlib
import json
from collections import defaultdict
from random import Random

from stakehall.audit.jsonl import ExportWriter
from stakehall.books import Books, reversal_of
from stakehall.engine import Catalog
from stakehall.engine.terms.options import choose
from stakehall.exports.download import Download
from stakehall.messages.base import Head
from stakehall.messages.calls.table import Move
from stakehall.messages.names import partition_of, room_id
from stakehall.messages.records import stakes
from stakehall.messages.records.commits import (
    HALL_RULES,
    MATCH_KEY,
    Answered,
    Expired,
    Opened,
    commit_subject,
)
from stakehall.messages.records.ledger import BATCH_KEY, Batch
from stakehall.messages.records.ledger_pages import request_records
from stakehall.messages.records.notes import BOOKED_KEY, ORIGINS_KEY, Booked, Origins, Receipt
from stakehall.messages.records.pages import LEDGER, LOBBY, PageRecord, table_journal
from stakehall.messages.records.room_inputs import Carried, Checkpoint
from stakehall.messages.records.seed_source import with_pledges
from stakehall.messages.snapshots import Snapshot
from stakehall.referee import MatchReferee, RoomReferee
from stakehall.store.streams import Stored
from tests.support.memory_journals import MemoryJournals

BEGINNING = 1_798_000_000_000
NAMES = ("ann", "bob", "cat", "dan", "eve", "fay", "gus", "hal", "ida")


class PaperHall:
    def __init__(self, number=0, catalog=None, chips=1000):
        self.streams = defaultdict(list)
        """As an export has them."""
        self.journals = MemoryJournals()
        """The same, as a hall stores it."""
        self.at = BEGINNING
        self.hall_rules = HALL_RULES
        self.partitions = 8
        self.chance = Random(number)
        self.catalog = catalog or Catalog.bundled()
        self.books = Books()
        self.entries = {}
        """The latest of each subject."""
        self.seen = defaultdict(list)
        """Snapshots by match and viewer, for those in `watchers`."""
        self.watchers = ()
        self._heads = defaultdict(Head)
        self._sent = defaultdict(int)
        self._last_pages = defaultdict(int)
        for name in NAMES:
            self.request(stakes.account_subject(name), stakes.Granted(player=name, chips=chips))

    @property
    def batch(self):
        return self._heads[BATCH_KEY].n

    def store(self, stream, subject, data):
        self.streams[stream].append(Stored(len(self.streams[stream]) + 1, subject, data))
        self._heads[subject] = self._heads[subject].after(data)

    def request(self, subject, request, commit=None):
        """One that no match has stored: a gateway's, or the lobby's proposal."""
        data = stakes.WalletRequest(n=1, at=self.at, request=request, commit=commit).encode()
        if not isinstance(request, stakes.MatchProposed):
            return self.book(subject, data)
        self.journals.append(LOBBY, self.at, [PageRecord(subject, 0, data)], self.batch)
        return self.book(subject, data, LOBBY)

    def book(self, subject, data, sender=None):
        self.store("STAKES", subject, data)
        entry = self.entries[subject] = self.books.enter(len(self.streams["STAKES"]), subject, data)
        head = self._heads[BATCH_KEY]
        batch = Batch(n=head.n + 1, at=self.at, prev=head.hash, cursor=entry.seq, entries=(entry,))
        self.store("LEDGER", BATCH_KEY, batch.encode())
        self._sent[sender] += 1
        ends = isinstance(entry.request, stakes.MatchEnded)
        origins = Origins(
            senders=(sender and (sender, self._sent[sender]),),
            logs={entry.match: self._last_pages[entry.match]} if ends else {},
        )
        notes = [PageRecord(BATCH_KEY, 0, batch.encode()), PageRecord(ORIGINS_KEY, 0, origins.encode())]
        self.journals.append(LEDGER, self.at, [*request_records(subject, data), *notes], batch.n)
        if sender:
            receipt = Receipt(
                match=entry.match,
                n=entry.n,
                batch=batch.n,
                hash=entry.hash,
                declined=entry.declined,
                chips=into_holds(entry),
                ends_match=ends,
            )
            booked = Booked(through=self._sent[sender], receipts=(receipt,))
            self.journals.append(sender, self.at, [PageRecord(BOOKED_KEY, 0, booked.encode())], batch.n)
        return entry

    def open(
        self,
        game="four_in_a_row",
        players=NAMES[:2],
        stake=10,
        *,
        privacy=None,
        table=None,
        pledges=None,
        **options,
    ):
        """`table` holds a host's options, and `options` any config keys. `pledges` are by seat."""
        match = f"{self.chance.randrange(self.partitions)}-{self.chance.getrandbits(64):016x}"
        terms = dict(game=game, players=tuple(players), stake=stake, fee_bps=500, privacy=privacy)
        by_player = pledges and {who: pledge for who, pledge in zip(players, pledges, strict=True) if pledge}
        proposal = stakes.MatchProposed(table="t", options=table or {}, pledges=by_player, **terms)
        self.request(stakes.match_subject(match), proposal)
        module = self.catalog.module(game)
        chosen = choose(module, table or {})
        opened = Opened(
            match=match,
            rules_version=module.game.latest_version,
            hall_rules=self.hall_rules,
            rules=(chosen.rules if table else module.rules_with(options)).model_dump(mode="json"),
            play=chosen.play_terms(is_free=not stake) if table else None,
            seed=self.chance.randbytes(32).hex(),
            batch=self.batch,
            **terms,
        )
        opened = with_pledges(opened, tuple(pledges)) if pledges else opened
        return self.commit(MatchReferee(self.catalog, opened), opened)

    def open_room(self, **options):
        module = self.catalog.module("poker_room")
        first = Checkpoint(
            match=room_id("Paper"),
            game=module.id,
            room="Paper",
            rules_version=module.game.latest_version,
            rules=module.rules_with(
                {"equity_samples": 100, "hand_meter_enabled": False, **options}
            ).model_dump(mode="json"),
            seed=self.chance.randbytes(32).hex(),
            listed=True,
            watched=True,
            carried=Carried(),
        )
        return self.commit(RoomReferee(self.catalog, first, Head()), first)

    def deal(self, referee):
        """Begins a room's next hand, after any rebuys."""
        for _ in range(2):
            if not referee.room.in_hand:
                seed = self.chance.randbytes(32).hex()
                changes = {"seed": seed, "carried": referee.carried(), "saved": referee.room.save()}
                self.commit(referee, referee.checkpoint.model_copy(update=changes))

    def play_hand(self, referee):
        self.deal(referee)
        while referee.room.in_hand:
            self.bet(referee)

    def bet(self, referee):
        """The next step of a room's hand: mostly a check or a call."""
        room = referee.room
        if not room.to_act:
            return self.commit(referee, Expired())
        legal = room.legal(seat := room.to_act[0])
        return self.move(referee, room.players[seat], self.chance.choice([*legal, *[legal[1]] * 4]))

    def commit(self, referee, given, *, settle=True):
        """With `settle`, the wallet then deals with any requests, and its answers are committed."""
        match = referee.match_id
        self.at = max(self.at, referee.due) if isinstance(given, Expired) else self.at + 1
        subject, journal = stakes.match_subject(match), table_journal(partition_of(match))
        asked, (_, data) = referee.requests, referee.step(given, self.at)
        self.store(f"MATCHES_{partition_of(match)}", commit_subject(match), data)
        page = self.journals.end(journal) + 1
        records = [PageRecord(MATCH_KEY + match, self._last_pages[match], data)]
        records += [PageRecord(subject, page, sent(owed)) for n, owed in referee.owed.items() if n > asked]
        self._last_pages[match] = self.journals.append(journal, self.at, records, self.batch).n
        for viewer in () if referee.is_step_hidden else self.watchers:
            self.seen[match, viewer].append(Snapshot.decode(referee.shown(viewer).json))
        while settle and referee.owed:
            owed = referee.owed[min(referee.owed)]
            entry = self.book(subject, sent(owed), journal)
            if referee.result:
                break
            answer = Answered(
                request=owed.n, batch=self.batch, declined=entry.declined, chips=into_holds(entry)
            )
            self.commit(referee, answer, settle=False)
        return referee

    def move(self, referee, player, move, pledge=None, **options):
        call = Move(match=referee.match_id, player=player, id=str(referee.head.n), move=move, pledge=pledge)
        return self.commit(referee, referee.vet(call), **options)

    def step(self, referee, time_outs=0.0):
        """A random legal move, unless a deadline comes first."""
        match = referee.match
        moves = [(seat, move) for seat in match.to_act for move in match.legal(seat)]
        if not moves or referee.due <= self.at + 1 or self.chance.random() < time_outs:
            return self.commit(referee, Expired())
        seat, move = self.chance.choice(moves)
        return self.move(referee, referee.players[seat], move)

    def finish(self, referee, time_outs=0.0):
        while not referee.result:
            self.step(referee, time_outs)
        return referee

    def play(self, *terms, **options):
        return self.finish(self.open(*terms, **options))

    def reverse(self, referee, reason, **changes):
        reversal = reversal_of(self.entries[stakes.match_subject(referee.match_id)], reason)
        return self.request(stakes.reversal_subject(referee.match_id), reversal.model_copy(update=changes))

    def download(self, referee, viewer):
        return Download(terms=referee.terms, steps=self.seen[referee.match_id, viewer])

    def log(self, referee):
        stream = self.streams[f"MATCHES_{partition_of(referee.match_id)}"]
        return [stored for stored in stream if stored.subject == commit_subject(referee.match_id)]

    def export(self, path, keys=()):
        return write_export(self.streams, path, keys)

    async def copy_to(self, url):
        await self.journals.copy_to(url)


def sent(owed):
    return stakes.WalletRequest(n=owed.n, at=owed.at, request=owed.request, commit=owed.commit).encode()


def into_holds(entry):
    return sum(chips for account, chips in entry.postings if "/" in account)


def write_export(streams, path, keys=()):
    with path.open("wb") as out:
        writer = ExportWriter(out)
        for name, messages in streams.items():
            for stored in messages:
                writer.add(name, stored)
        writer.seal(keys=tuple(map(str, keys)))
    return path


class Forgery:
    """A hall's messages as plain JSON to change. `export` then makes every hash and number fit again."""

    def __init__(self, hall):
        self.subjects = defaultdict(list)
        self.streams = defaultdict(list)
        for name, messages in hall.streams.items():
            for stored in messages:
                self.add(name, stored.subject, json.loads(stored.data))
                self.subjects[stored.subject][-1]["was"] = hashlib.sha256(stored.data).hexdigest()

    def add(self, stream, subject, message):
        self.streams[stream].append((subject, message))
        self.subjects[subject].append(message)

    def commits(self, referee):
        return self.subjects[commit_subject(referee.match_id)]

    def requests(self, referee):
        return self.subjects[stakes.match_subject(referee.match_id)]

    def entries(self, referee):
        entries = [entry for batch in self.subjects[BATCH_KEY] for entry in batch["entries"]]
        return [entry for entry in entries if entry["subject"] == stakes.match_subject(referee.match_id)]

    def export(self, path):
        hashes, heads, streams = {}, defaultdict(Head), defaultdict(list)
        # Requests name commits, and the ledger names requests.
        for name in sorted(self.streams, key=lambda name: (name == "LEDGER", name == "STAKES")):
            for subject, message in self.streams[name]:
                fields = {key: value for key, value in message.items() if key != "was"}
                prev = "" if name == "STAKES" else heads[subject].hash
                text = json.dumps(fields | {"prev": prev}, separators=(",", ":"))
                for named in (fields.get("commit"), *(entry["hash"] for entry in fields.get("entries", ()))):
                    text = text.replace(named, hashes[named]) if named in hashes else text
                heads[subject] = heads[subject].after(text.encode())
                hashes[message.get("was", "")] = heads[subject].hash
                streams[name].append(Stored(len(streams[name]) + 1, subject, text.encode()))
        return write_export(streams, path)
