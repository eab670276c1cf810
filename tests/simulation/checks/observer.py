"""Sees every page as it is stored and every message as it is sent, and puts each to the checks."""

import hashlib
from collections import Counter, defaultdict

import orjson

from stakehall.messages.calls import lobby, room, table, tournaments, wallet
from stakehall.messages.calls.lobby_news import LobbyNews
from stakehall.messages.calls.web_push import TurnBegan
from stakehall.messages.names import shard_of
from stakehall.messages.records.commits import MATCH_KEY
from stakehall.messages.records.lobby import TABLE_KEY, Table, TableChange
from stakehall.messages.records.pages import LEDGER
from stakehall.messages.records.pools import POOL_SUBJECT
from stakehall.messages.records.privacy import ADMIN
from stakehall.messages.records.stakes import MATCH_SUBJECT
from stakehall.messages.records.tickets import TICKETS_KEY, Ticket, TicketChanges
from stakehall.messages.records.tournaments import TOURNAMENT_KEY, TournamentRecord
from stakehall.messages.refusals import Refusal
from stakehall.messages.snapshots import SPECTATOR, EncodedSnapshot, unpack_views
from stakehall_history.index import entries_in
from tests.simulation.checks.broken import CHIPS, KEPT, SECRETS, Broken, require
from tests.simulation.checks.chips import StoredChips
from tests.simulation.checks.clocks import ClockCheck
from tests.simulation.checks.folds import FoldCheck
from tests.simulation.checks.logs import StoredLog
from tests.simulation.checks.outages import OutageCheck
from tests.simulation.checks.tournaments import TournamentCheck
from tests.simulation.checks.turns import TurnCheck


class Observer:
    def __init__(self, hall):
        self.logs = {}
        self.chips = StoredChips()
        self.outages = OutageCheck(hall)
        self.folds = FoldCheck(hall.configuration)
        self.happened = Counter()
        self.tournaments = TournamentCheck(self.chips, self.happened)
        self.trace = hashlib.sha256()
        """Of every page and answer, in order."""
        self._catalog = hall.configuration.catalog
        self._scheduler = hall.scheduler
        self._seatings = set()
        self._private_ids = set()
        """Of matches."""
        self._standing = {}
        self._tickets = defaultdict(list)
        self._clocks = {}
        self._turns = TurnCheck(self.happened)
        self._ticket_matches = {}
        self._watched = defaultdict(set)
        hall.observer = self
        hall.network.on_answer.append(self._on_answer)
        hall.network.on_push.append(self._on_push)
        hall.network.on_notice.append(self._on_notice)

    def log(self, match):
        return self.logs.get(match) or StoredLog(match, self._catalog)

    def on_page(self, journal, page):
        self.trace.update(page.data)
        if journal == LEDGER:
            for entry in entries_in(page):
                self.chips.take(entry)
                self.tournaments.on_entry(entry)
                self.happened[entry.request.type] += not entry.declined
        else:
            for record in page.records():
                self._on_record(record.key, record.data)
        self.folds.on_page(journal, page)

    def on_idle(self, shell):
        core = shell.core
        if core.journal:
            self.folds.compare(shell)
        if core.journal and core.journal.startswith("table"):
            self._turns.on_idle(core)
            if shell.is_serving:
                self.outages.check_nothing_is_frozen(core)
            else:
                self.outages.on_start(core.number)

    def on_leaders(self):
        self.outages.on_leaders()

    def on_unreadable(self, error):
        raise Broken(KEPT, f"a sound store was refused: {error}")

    def _on_record(self, key, data):
        if key.startswith(MATCH_KEY):
            match = key.removeprefix(MATCH_KEY)
            log = self.logs[match] = self.log(match)
            before = log.last
            log.take(data)
            self._turns.on_commit(log.referee)
            self.outages.on_commit(match, before, log.last)
            self.happened[log.last.input.type] += 1
            for event in log.last.events:
                if event.data["type"] == "entropy_mixed":
                    self.happened[
                        "left out" if log.referee.stepper.game.shuffler.round.left_out else "mixed"
                    ] += 1
            if log.last.input.type == "opened":
                require(match in self.chips.staked, CHIPS, f"{match} was opened with no stakes held")
                self.tournaments.on_opened(log.last.input)
                if log.referee.has_clock and log.last.input.game == "four_in_a_row":
                    self._clocks[match] = ClockCheck(log.last.input, self.happened)
            if match in self._clocks:
                self._clocks[match].on_commit(before, log.last, log.referee)
        elif key.startswith(TOURNAMENT_KEY):
            self.tournaments.on_record(key.removeprefix(TOURNAMENT_KEY), TournamentRecord.decode(data))
        elif key.startswith((MATCH_SUBJECT, POOL_SUBJECT)):
            self.chips.note_request(key, data)
        elif key.startswith(TABLE_KEY):
            change = TableChange.decode(data)
            stored = change.table
            if stored.private:
                self._private_ids.add(stored.match)
            self._seatings |= {(stored.id, player) for player in ("", *stored.players)}
            if stored.standing:
                last, self._standing[stored.id] = self._standing.get(stored.id), stored
                is_free = not last or last.state != "playing" or last.match in self.chips.paid
                require(is_free, KEPT, f"{stored.id} was cleared while its match was in play")
            if change.change == "started":
                kind = "rematch" if stored.rematch_of else "standing" if stored.standing else "table"
                self.happened[kind if stored.host or stored.standing else "quick match"] += 1
                self._check_party(stored)
                self.happened["private"] += stored.private
                self.happened["bot"] += any(player.startswith("bot:") for player in stored.players)
        elif key == TICKETS_KEY:
            for ticket in TicketChanges.decode(data).tickets:
                self._tickets[ticket.id].append(ticket)
                if ticket.match:
                    first = self._ticket_matches.setdefault((ticket.id, ticket.player), ticket.match)
                    require(first == ticket.match, CHIPS, f"ticket {ticket.id} was matched twice")

    def _check_party(self, table):
        """Each player of a quick match has a ticket that is stored as paired for that table and no other."""
        if not (table.host or table.standing):
            party = [each[-1] for each in self._tickets.values() if each[-1].table == table.id]
            is_whole = sorted(ticket.player for ticket in party) == sorted(table.players)
            require(is_whole, CHIPS, f"table {table.id} started without its players' tickets")
            if len({shard_of(ticket.id) for ticket in party}) > 1:
                self.happened["a party from several shards"] += 1

    def _on_answer(self, call, caller, outcome):
        if isinstance(outcome, Refusal):
            self.trace.update(outcome.encode())
            return
        self.trace.update(outcome)
        match call:
            case table.Look():
                self._check_snapshot(call.match, call.viewer, outcome)
            case table.Move():
                self.log(call.match).check_acknowledged(call)
                self._check_snapshot(call.match, call.player, outcome)
            case table.JoinLate():
                self._check_snapshot(call.match, call.player, outcome)
            case table.CallOff():
                self._check_snapshot(call.match, ADMIN, outcome)
            case table.Steps() | room.ReplayHand():
                self.happened[type(call).__name__] += 1
                for step in orjson.loads(outcome)["steps"]:
                    self.log(call.match).check_shown(call.viewer, orjson.dumps(step))
            case wallet.AskBalance():
                self.chips.check_balance(call.player, call.answer.decode(outcome))
            case wallet.BookOnce():
                self.chips.check_entry(call.answer.decode(outcome))
            case tournaments.TournamentsCall() if call.answer is tournaments.Tournament:
                viewer = getattr(call, "viewer", None) or getattr(call, "player", ADMIN)
                self.tournaments.check_shown(viewer, call.answer.decode(outcome))
            case lobby.LobbyCall() if call.answer is Table:
                self._check_table(Table.decode(outcome))
            case lobby.LobbyCall() if call.answer is Ticket:
                ticket = Ticket.decode(outcome)
                # A page has a ticket as it was last: paired at once, or with its times moved by the clock.
                times = {"queued_at": ticket.queued_at, "expires_at": ticket.expires_at}
                stored = [each.model_copy(update=times) for each in self._tickets[ticket.id]]
                is_stored = ticket in stored or (ticket.state == "waiting" and stored)
                require(is_stored, KEPT, f"ticket {ticket.id} was shown before it was stored")

    def note_watch(self, caller, call):
        self._watched[caller, call.match].add(call.viewer)

    def _on_push(self, caller, line):
        match, views = unpack_views(line)
        for viewer, shown in views.items():
            if shown:
                has_asked = viewer == SPECTATOR or viewer in self._watched[caller, match]
                require(has_asked, SECRETS, f"{caller} was sent {viewer}'s view of {match} unasked")
                self._check_snapshot(match, viewer, shown)

    def _on_notice(self, notice):
        if isinstance(notice, LobbyNews) and (notice.is_public or notice.is_for_every_socket):
            is_private = '"private":true' in notice.frame
            is_private |= orjson.loads(notice.frame).get("match", "") in self._private_ids
            is_private |= any(each in notice.frame for each in self.tournaments.private_ids)
            require(not is_private, SECRETS, f"everybody was told of a private table: {notice.frame}")
        if isinstance(notice, LobbyNews) and (frame := orjson.loads(notice.frame))["type"] == "table":
            self._check_table(Table.model_validate(frame["table"]))
        elif isinstance(notice, TurnBegan):
            self._turns.on_turn(notice.turn, self.log(notice.turn.match))
        elif isinstance(notice, wallet.EscrowNews):
            is_stored = notice.ended.keys() <= self.chips.paid.keys()
            require(is_stored, KEPT, f"batch {notice.batch} was announced before it was stored")

    def _check_snapshot(self, match, viewer, data):
        if json := EncodedSnapshot.decode(data).json:
            self.log(match).check_shown(viewer, json)

    def _check_table(self, shown):
        if shown.match:
            require(shown.match in self.chips.staked, KEPT, f"{shown.match} was told of before its stakes")
        for player in ("", *(() if shown.match else shown.players)):
            require((shown.id, player) in self._seatings, KEPT, f"table {shown.id} was shown unstored")
