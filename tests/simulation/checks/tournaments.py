"""Follows each tournament's records and its pool, without the hall's own fold of them."""

from collections import Counter, defaultdict

from stakehall.messages.records.privacy import ADMIN
from tests.simulation.checks.broken import CHIPS, KEPT, ONCE, SECRETS, require


class TournamentCheck:
    def __init__(self, chips, happened):
        self.private_ids = set()
        """Of tournaments and of their matches."""
        self._chips = chips
        self._happened = happened
        self._terms = {}
        self._lengths = Counter()
        self._rounds = Counter()
        self._endings = {}
        self._entrants = defaultdict(set)
        self._assigned = {}
        self._in_play = {}
        """By match: its tournament and board."""
        self._opened = set()
        self._held = defaultdict(set)
        self._pools_closed = set()

    def on_record(self, tournament, record):
        change = record.change
        self._lengths[tournament] += 1
        require(
            record.n == self._lengths[tournament], ONCE, f"record {record.n} of {tournament} is misplaced"
        )
        self._happened[f"tournament {change.type}"] += 1
        is_allowed = tournament not in self._endings or change.type in _AFTER_THE_END
        require(is_allowed, ONCE, f"{tournament} has a {change.type} after its end")
        match change.type:
            case "announced":
                self._terms[tournament] = change.terms
                self.private_ids |= {tournament} if change.terms.key else set()
            case "entered":
                self._entrants[tournament].add(change.player)
            case "left":
                self._entrants[tournament].remove(change.player)
            case "round_paired":
                self._on_round(tournament, change)
            case "match_assigned":
                self._on_match(tournament, change)
            case "match_finished":
                self._on_result(change)
            case "ended" | "called_off":
                self._endings[tournament] = change
                self._happened[f"{self._terms[tournament].format} {change.type}"] += 1

    def on_opened(self, opened):
        if tag := opened.tournament:
            is_due = self._assigned.get(opened.match) == (tag.id, tag.round)
            require(is_due and opened.match not in self._opened, ONCE, f"{opened.match} was opened unasked")
            self._opened.add(opened.match)

    def on_entry(self, entry):
        """An entry is held, and then either returned or pooled."""
        if not (tournament := entry.tournament):
            return
        kind, held = entry.request.type, self._held[tournament]
        place = f"entry {entry.seq} ({kind} in {tournament})"
        if entry.declined:
            require(entry.declined == "insufficient_funds", CHIPS, f"{place} is declined as {entry.declined}")
            return
        is_closed = tournament in self._pools_closed
        require(is_closed == (kind == "prizes_reversed"), ONCE, f"{place} is on the wrong side of the payout")
        if kind == "entry_held":
            require(entry.request.player not in held, ONCE, f"{place} holds an entry twice")
            held.add(entry.request.player)
        elif kind == "entry_returned":
            require(entry.request.player in held, ONCE, f"{place} returns an entry that is not held")
            held.remove(entry.request.player)
        elif kind != "prizes_reversed":
            self._on_pool_closed(tournament, entry, place)
        due = dict.fromkeys(held, self._terms[tournament].entry)
        require(self._chips.holds(tournament) == due, CHIPS, f"{place} does not leave the entries {due}")

    def check_shown(self, viewer, shown):
        require(shown.version <= self._lengths[shown.id], KEPT, f"{shown.id} was shown before it was stored")
        may_see = not shown.private or viewer in (ADMIN, shown.organiser, *shown.invited)
        require(may_see, SECRETS, f"{viewer} was shown {shown.id}, which is private")
        for pairing in (pairing for each in shown.rounds for pairing in each.pairings):
            is_booked = pairing.match in self._chips.proposed or not pairing.match
            require(is_booked, KEPT, f"{pairing.match} was told of before the wallet had it")
        is_paid = not (shown.ended_at and shown.entry) or shown.id in self._pools_closed
        require(is_paid, KEPT, f"{shown.id} was shown as over before its pool was paid")

    def unsettled(self):
        if live := self._terms.keys() - self._endings.keys():
            return f"{min(live)} is not over"
        if self._in_play:
            return f"the result of {min(self._in_play)} is not in its tournament"
        return next((f"{each} holds entries" for each, held in self._held.items() if held), None)

    def _on_round(self, tournament, paired):
        self._rounds[tournament] += 1
        require(paired.round == self._rounds[tournament], ONCE, f"round {paired.round} was paired twice")
        is_early = any(each == tournament for each, _ in self._in_play.values())
        require(not is_early, ONCE, f"round {paired.round} of {tournament} was paired during the one before")

    def _on_match(self, tournament, assigned):
        board = tournament, assigned.board
        is_new = assigned.match not in self._assigned and board not in self._in_play.values()
        require(is_new, ONCE, f"board {assigned.board} of {tournament} was given a second match at once")
        self._assigned[assigned.match], self._in_play[assigned.match] = (
            (tournament, self._rounds[tournament]),
            board,
        )
        self.private_ids |= {assigned.match} if tournament in self.private_ids else set()

    def _on_result(self, finished):
        require(self._in_play.pop(finished.match, None), ONCE, f"{finished.match} was counted twice")
        if finished.match in self._chips.staked:
            paid = self._chips.paid.get(finished.match)
            require(
                paid and paid.request == finished.ended, KEPT, f"{finished.match} is not as in the ledger"
            )

    def _on_pool_closed(self, tournament, entry, place):
        ending, held = self._endings[tournament], self._held[tournament]
        if ending.type == "ended":
            require(held == self._entrants[tournament], CHIPS, f"{place} pools the entries of {held}")
            due = {each.player: each.prize for each in ending.standings if each.prize}
        else:
            due = dict.fromkeys(held, self._terms[tournament].entry)
        paid = {account: chips for account, chips in entry.postings if account in held}
        require(paid == due, CHIPS, f"{place} pays {paid}, and {due} is due")
        held.clear()
        self._pools_closed.add(tournament)


_AFTER_THE_END = ("match_finished", "entered", "entry_declined", "withdrew", "reversed")
