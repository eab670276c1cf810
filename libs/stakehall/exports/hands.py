"""A hand of hold'em, followed through its events and restated as the actions of a Poker Hand History."""

from collections import Counter
from dataclasses import dataclass

from stakehall.engine import Json

UNSEEN = "????"


@dataclass(frozen=True)
class _Win:
    seat: int
    amount: int
    pot: int


class HandRecord:
    """PHH numbers the players from the button's left, and knows no action out of turn."""

    def __init__(self, begun: Json) -> None:
        seats, after = begun["seats"], begun["seats"].index(begun["button"]) + 1
        self.number: int = begun["number"]
        self.big_blind: int = begun["big_blind"]
        self.order: list[int] = seats[after:] + seats[:after]
        self.starting_stacks = dict(zip(seats, begun["stacks"], strict=True))
        self.finishing_stacks: dict[int, int] = {}
        """Empty until the hand is over."""
        self.commitment = ""
        self._sizes = {"small_blind": begun["small_blind"], "big_blind": self.big_blind}
        self._late_blinds: dict[int, int] = {}
        """PHH would take one for a straddle. So it counts as part of the player's first call or raise."""
        self._antes: dict[int, int] = {}
        """Or, if their first move is a fold, as an ante."""
        self._unspent: set[int] = set()
        """Those who posted one and have no action yet."""
        self._blinds: dict[int, int] = {}
        self._is_big_blind_short = False
        self._holes: dict[int, str] = {}
        self._actions: list[str] = []
        self._bets: Counter[int] = Counter()
        self._put_in: Counter[int] = Counter()
        self._live = set(self.order)
        self._acted: set[int] = set()
        self._last_to_act = self.order[-1]
        self._leaving: set[int] = set()
        """Those who folded out of turn. Their fold is written when their turn would have come."""
        self._wins: list[_Win] = []
        self._marks: set[str] = set()

    @property
    def blinds(self) -> list[int]:
        """Heads-up, PHH lists the small blind first although the button posts it."""
        order = self.order[::-1] if len(self.order) == 2 else self.order
        return [self._blinds.get(seat, 0) for seat in order]

    @property
    def antes(self) -> list[int]:
        return [self._antes.get(seat, 0) for seat in self.order]

    @property
    def late_blinds(self) -> list[int]:
        """Empty if nobody posted one."""
        return [self._late_blinds.get(seat, 0) for seat in self.order] if self._late_blinds else []

    @property
    def actions(self) -> list[str]:
        deal = [f"d dh {self._label(seat)} {self._holes.get(seat, UNSEEN)}" for seat in self.order]
        return deal + self._actions

    @property
    def departures(self) -> list[str]:
        """Why PokerKit, whose rules differ, may not reach this hand's finishing stacks."""
        ours = Counter[int]()
        for win in self._wins:
            ours[win.seat] += win.amount
        whole_pots, merged_pots = self._their_winnings(merging=False), self._their_winnings(merging=True)
        marks = {"odd_chips": whole_pots != ours, "merged_pots": merged_pots != whole_pots}
        least_claim = min(self._put_in[seat] for seat in self._live)
        marks["late_blind"] = any(ante > least_claim for ante in self._antes.values())
        return sorted(self._marks | {mark for mark, applies in marks.items() if applies})

    def take(self, event: Json) -> None:
        seat = event.get("seat", -1)
        match event["type"]:
            case "deck_sealed":
                self.commitment = event["commitment"]
            case "posted" if event["blind"] == "extra_blind":
                self._late_blinds[seat] = event["amount"]
                self._unspent.add(seat)
                self._pay(seat, event["amount"])
            case "posted":
                self._blinds[seat] = self._sizes[event["blind"]]
                self._pay(seat, event["amount"])
                if event["blind"] == "big_blind":
                    self._last_to_act, self._is_big_blind_short = seat, event["amount"] < self.big_blind
            case "hole_dealt":
                self._holes[seat] = "".join(event["cards"])
            case "folded" | "checked" | "called" | "wagered" | "raised":
                self._bet(seat, event)
            case "bet_returned":
                self._put_in[seat] -= event["amount"]
            case "board_dealt":
                self._end_round()
                self._actions.append(f"d db {''.join(event['cards'])}")
            case "hole_shown":
                self._end_round()
                self._actions += [f"{self._label(gone)} sm" for gone in sorted(self._leaving)]
                self._leaving.clear()
                self._actions.append(f"{self._label(seat)} sm {''.join(event['cards'])}")
            case "pot_won":
                self._wins.append(_Win(seat, event["amount"], event["pot"]))
            case "hand_ended":
                self._pass_over(self._round_from_last())
                self.finishing_stacks = dict(zip(self.starting_stacks, event["stacks"], strict=True))

    def _bet(self, seat: int, event: Json) -> None:
        if event["type"] == "folded":
            self._live.discard(seat)
            if seat in self._unspent:
                self._unspent.remove(seat)
                self._antes[seat] = self._late_blinds[seat]
            if not event["in_turn"]:
                self._leaving.add(seat)
                self._marks.add("fold_out_of_turn")
                return
        waiting = self._round_from_last()
        self._pass_over(waiting[: waiting.index(seat)])
        self._pay(seat, event["total"] - self._bets[seat] if "total" in event else event.get("amount", 0))
        if self._is_big_blind_short:
            self._marks.add("short_big_blind")
        action = {"folded": "f", "checked": "cc", "called": "cc"}.get(
            event["type"], f"cbr {self._bets[seat]}"
        )
        self._actions.append(f"{self._label(seat)} {action}")
        self._acted.add(seat)
        self._unspent.discard(seat)
        self._last_to_act = seat

    def _end_round(self) -> None:
        price = max(self._bets.values(), default=0)
        if self._acted or price:
            owing = [
                seat
                for seat in self._round_from_last()
                if seat not in self._acted or self._bets[seat] < price
            ]
            self._pass_over(owing)
        self._bets.clear()
        self._acted.clear()
        self._last_to_act = self.order[-1]

    def _pass_over(self, seats: list[int]) -> None:
        """Writes the folds made out of turn, and a call for a late blind whose owner was never asked."""
        for seat in seats:
            if seat in self._leaving:
                self._actions.append(f"{self._label(seat)} f")
            elif seat in self._unspent:
                self._unspent.remove(seat)
                self._actions.append(f"{self._label(seat)} cc")
        self._leaving.difference_update(seats)

    def _round_from_last(self) -> list[int]:
        after = self.order.index(self._last_to_act) + 1
        return self.order[after:] + self.order[:after]

    def _pay(self, seat: int, chips: int) -> None:
        self._bets[seat] += chips
        self._put_in[seat] += chips

    def _label(self, seat: int) -> str:
        return f"p{self.order.index(seat) + 1}"

    def _their_winnings(self, *, merging: bool) -> Counter[int]:
        """PokerKit gives a pot's odd chips all to one winner, and joins pots that only losers told apart."""
        cuts = sorted({self._put_in[seat] for seat in self._live})
        pots = Counter[tuple[tuple[int, ...], object]]()
        for win in self._wins:
            winners = tuple(other.seat for other in self._wins if other.pot == win.pot)
            claimants = frozenset(
                other.seat for other in self._wins if self._put_in[other.seat] >= cuts[win.pot]
            )
            pots[winners, claimants if merging else win.pot] += win.amount
        won = Counter[int]()
        for (winners, _), chips in pots.items():
            each, odd_chips = divmod(chips, len(winners))
            won.update(dict.fromkeys(winners, each))
            won[winners[0]] += odd_chips
        return won
