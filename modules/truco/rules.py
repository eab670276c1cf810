"""Truco: three tricks a hand, with bets on the tricks, on envido and on flor."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import AfterValidator, Field

from stakehall.engine import Allows, Duration, Flag, Rules, Whole
from stakehall.rules.decks import SPANISH, deal
from stakehall.rules.seal import SealedDeal, SealedGame

from .calls import ENVIDO, ENVIDO_CALLS, FLOR, RAISES, TRUCO, TRUCO_CALLS, UNANSWERED_FLOR, Bet, Chain
from .cards import RANKING, STRENGTH, Played, envido_count, flor_count, hand_winner, trick_winner
from .pack import PACK
from .view import Answered, Called, Counted, Dealt, Received, Scored, TrickTied, TrickWon, View

MOST_CALLS_AND_ANSWERS = 11


def _two_or_four(players: int) -> int:
    if players not in (2, 4):
        raise ValueError(f"{players} cannot make two sides; write 2 or 4")
    return players


class TrucoRules(Rules):
    host_choices = {"points": (15, 30), "flor": (True, False)}

    players: Annotated[Whole, AfterValidator(_two_or_four)]
    points: Annotated[Whole, Field(ge=5, le=40)]
    flor: Flag
    turn_time: Duration
    hand_pause: Duration

    @property
    def seat_counts(self) -> Sequence[int]:
        return range(2, self.players + 1, 2)


class Truco(SealedGame[TrucoRules]):
    event_types = (Dealt, Received, Played, Called, Answered, Counted, TrickWon, TrickTied, Scored)
    latest_version = 2
    pack = PACK
    allows = Allows.CLOCK | Allows.FIRST
    ranks_by_elimination = False  # partners share a place, whichever of them resigned

    def start(self) -> None:
        self.scores = [0, 0]
        self.number = 0
        self.sealed: SealedDeal | None = None
        """None in version 1, which had no seal."""
        self.mano = self.draw_first()
        self.deal()

    def next_hand(self) -> None:
        self.mano = self.after(self.mano)
        self.deal()

    def deal(self) -> None:
        self.number += 1
        self.emit(Dealt(self.number, self.mano))
        if self.version < 2:
            self.begin_hand(deal(self.random.shuffled(SPANISH.cards), self.seats, self.mano, each=3))
            return
        self.sealed = self.next_deal(self.number)
        self.sealed.announce()
        self.begin_hand([self.sealed.hand(seat) for seat in range(self.seats)])

    def begin_hand(self, hands: list[list[str]]) -> None:
        self.hands = [SPANISH.in_order(hand) for hand in hands]
        self.envidos = [envido_count(hand) for hand in hands]
        self.flors = [flor_count(hand) if self.rules.flor else None for hand in hands]
        self.tricks: list[list[Played]] = [[]]
        self.takers: list[int | None] = []
        self.turn, self.worth = self.mano, 1
        self.may_raise = [0, 1]
        self.counts_called = False
        self.bets: list[Bet] = []
        self.said: list[Called | Answered] = []
        self.counts: list[Counted] = []
        self.scored: list[Scored] = []
        self.winner: int | None = None
        for seat, hand in enumerate(self.hands):
            if self.sealed:
                self.sealed.open(seat, hand, to=[seat])
            self.emit(Received(seat, hand), to=[seat])
        self.go_on()

    def legal(self, seat: int) -> list[str]:
        if self.flor_due:
            return [FLOR]
        envidos = ENVIDO_CALLS if self.envido_open else ()
        if self.bets:
            return ["accept", "decline", *RAISES[self.bets[-1].calls], *envidos]
        trucos = TRUCO_CALLS[self.worth - 1 : self.worth] if seat % 2 in self.may_raise else ()
        return [*(f"play {card}" for card in self.hands[seat]), *envidos, *trucos, "deck"]

    def automatic(self, seat: int) -> str:
        if self.flor_due:
            return FLOR
        return "decline" if self.bets else f"play {min(self.hands[seat], key=STRENGTH.__getitem__)}"

    def play(self, seat: int, move: str) -> None:
        if move.startswith("play "):
            self.lay(Played(seat, move.removeprefix("play ")))
        elif move in ("accept", "decline", "deck"):
            self.say(Answered(seat, move))
            if move == "deck":
                forgone_envido = self.envido_open and not self.tricks[0]
                self.end_hand(1 - seat % 2, self.worth + forgone_envido, "forfeit")
            else:
                self.settle(self.bets.pop(), accepted=move == "accept")
        else:
            self.say(Called(seat, move))
            self.call(seat, move)
        self.go_on()

    def resign(self, seat: int) -> None:
        self.finish(self.side(1 - seat % 2), "resigned")

    def view(self, seat: int | None) -> View:
        return View(
            scores=self.scores,
            target=self.rules.points,
            number=self.number,
            mano=self.mano,
            hand=[] if seat is None else self.hands[seat],
            held=list(map(len, self.hands)),
            envido=None if seat is None else self.envidos[seat],
            flor=None if seat is None else self.flors[seat],
            tricks=self.tricks,
            takers=self.takers,
            turn=self.turn,
            worth=self.worth,
            bets=self.bets,
            said=self.said,
            counts=self.counts,
            scored=self.scored,
            winner=self.winner,
            ranking=RANKING,
        )

    def bound_ms(self) -> int:
        hand_ms = (3 * self.seats + MOST_CALLS_AND_ANSWERS) * self.rules.turn_time + self.rules.hand_pause
        return (2 * self.rules.points - 1) * hand_ms

    def go_on(self) -> None:
        if (best := max(self.scores)) >= self.rules.points:
            self.finish(self.side(self.scores.index(best)), "points")
        elif self.winner is not None:
            self.pause_before_deal(self.number + 1, self.rules.hand_pause, self.next_hand)
        elif self.flor_due:
            self.ask(self.flor_holders()[0], self.rules.turn_time)
        else:
            self.ask(self.bets[-1].answerer if self.bets else self.turn, self.rules.turn_time)

    # Tricks.

    def lay(self, played: Played) -> None:
        trick = self.tricks[-1]
        self.hands[played.seat].remove(played.card)
        trick.append(played)
        if self.sealed:
            self.sealed.open(played.seat, [played.card])
        self.emit(played)
        self.turn = self.after(played.seat)
        if len(trick) < self.seats:
            return
        self.takers.append(taker := trick_winner(trick))
        self.emit(TrickTied() if taker is None else TrickWon(taker))
        if (side := hand_winner(self.takers, self.mano)) is not None:
            self.end_hand(side, self.worth, "tricks")
        else:
            self.turn = trick[0].seat if taker is None else taker
            self.tricks.append([])

    # Calls.

    @property
    def envido_open(self) -> bool:
        return not self.counts_called and not self.takers and self.worth == 1

    @property
    def flor_due(self) -> bool:
        return not self.counts_called and any(self.flors)

    def flor_holders(self) -> list[int]:
        return [seat for seat in self.play_order() if self.flors[seat]]

    def call(self, seat: int, call: str) -> None:
        self.counts_called |= call not in TRUCO_CALLS
        if self.bets and call in RAISES[self.bets[-1].calls]:
            raised = self.bets.pop()
            if raised.kind == TRUCO:
                self.worth = raised.accepted
            self.bet((*raised.calls, call), seat, raised.caller)
        elif call in TRUCO_CALLS:
            self.bet(TRUCO_CALLS[: self.worth], seat, self.after(seat))
        elif call in ENVIDO_CALLS:
            self.bet((call,), seat, self.bets[-1].caller if self.bets else self.after(seat))
        elif rivals := [holder for holder in self.flor_holders() if holder % 2 != seat % 2]:
            self.bet((FLOR,), seat, rivals[0])
        else:
            self.score(seat % 2, UNANSWERED_FLOR, FLOR)

    def bet(self, calls: Chain, caller: int, answerer: int) -> None:
        self.bets.append(Bet.of(calls, caller, answerer, falta=self.rules.points - max(self.scores)))

    def settle(self, bet: Bet, *, accepted: bool) -> None:
        if bet.kind == TRUCO and accepted:
            self.worth, self.may_raise = bet.accepted, [bet.answerer % 2]
        elif bet.kind == TRUCO:
            self.end_hand(bet.caller % 2, bet.declined, TRUCO)
        elif accepted:
            self.read_counts(self.envidos if bet.kind == ENVIDO else self.flors)
            self.score(self.counts[-1].seat % 2, bet.accepted, bet.kind)
        else:
            self.score(bet.caller % 2, bet.declined, bet.kind)

    def read_counts(self, counts: Sequence[int | None]) -> None:
        for seat in self.play_order():
            if (count := counts[seat]) is not None and (not self.counts or count > self.counts[-1].count):
                self.counts.append(Counted(seat, count))
                self.emit(self.counts[-1])

    def say(self, words: Called | Answered) -> None:
        self.said.append(words)
        self.emit(words)

    # Seats and points.

    def play_order(self) -> list[int]:
        return [(self.mano + step) % self.seats for step in range(self.seats)]

    def side(self, side: int) -> list[int]:
        return list(range(side, self.seats, 2))

    def score(self, side: int, points: int, cause: str) -> None:
        self.scores[side] += points
        self.scored.append(Scored(self.side(side), points, cause))
        self.emit(self.scored[-1])

    def end_hand(self, side: int, points: int, cause: str) -> None:
        self.winner = side
        self.score(side, points, cause)
