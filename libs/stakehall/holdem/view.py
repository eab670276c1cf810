"""A hand as one seat, a spectator or an observer may see it. Seats are the table's.

None of these is frozen: they are made for each seat at each move, and a frozen one takes three times as long.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from stakehall.holdem.betting import Betting
from stakehall.holdem.events import PotWon
from stakehall.holdem.hand import Hand
from stakehall.holdem.lineup import Lineup, Positions
from stakehall.holdem.names import Name, named, spell
from stakehall.holdem.strength import best_five


@dataclass
class Player:
    seat: int
    stack: int
    """Chips behind, with winnings once the hand is over."""
    bet: int
    """In this round."""
    status: str
    """live, all_in or folded."""
    acted: bool
    """Whether it has moved in this round: with no bet, that was a check."""
    cards: tuple[str, ...] | None
    """None when face down or folded."""
    name: str | None
    """Its best hand so far, in English: one's own, and everyone's at the showdown."""
    phrases: Name
    """The same name, for the texts to say."""
    equity: int | None
    """Its percentage, in a run-out."""


@dataclass
class Presets:
    """Totals to raise to. Every whole number from `least` to `all_in` is legal."""

    least: int
    half_pot: int
    two_thirds_pot: int
    pot: int
    all_in: int


@dataclass
class Offer:
    to_call: int
    """What a call costs; 0 for a check."""
    raises: Presets | None


@dataclass
class Winner:
    seat: int
    amount: int
    """The sum of its pots, without an uncalled bet."""
    name: str | None
    """As named for the first pot that it won, counting from the main pot; None without a showdown."""
    phrases: Name
    best_five: tuple[str, ...]


@dataclass
class HandView:
    number: int
    phase: str
    """betting, run_out or over."""
    street: str
    positions: Positions
    blinds: tuple[int, int]
    players: list[Player]
    """Those dealt in, lowest seat first."""
    board: list[str]
    pots: list[int]
    """One total, or the main pot and then each side pot. This round's bets are included."""
    price: int
    """The bet to match. At 0, a raise is called a bet or wager."""
    raisers: list[int]
    """Who bet or raised in this round, in order."""
    offer: Offer | None
    """For the seat that is to act."""
    winners: list[Winner]
    rabbit: Sequence[str]
    """Cards that would have come. They follow the board, and count for nothing."""
    commitment: str


def view_hand(
    hand: Hand,
    lineup: Lineup,
    seat: int | None,
    *,
    sees_all: bool = False,
    equities: Mapping[int, int] | None = None,
    rabbit: Sequence[str] = (),
    commitment: str = "",
) -> HandView:
    """`sees_all` is for an observer, who is shown every hole card and still nothing of the deck."""
    public = HandView(
        number=lineup.number,
        phase="over" if hand.payoffs else "run_out" if hand.running_out else "betting",
        street=hand.street,
        positions=lineup.positions,
        blinds=lineup.blinds,
        players=[
            _player(hand, index, other, False, sees_all, equities.get(other) if equities else None)
            for index, other in enumerate(lineup.seats)
        ],
        board=hand.board,
        pots=hand.pots,
        price=hand.betting.price,
        raisers=[lineup.seats[index] for index in hand.betting.raisers],
        offer=None,
        winners=[_winner(hand, index, lineup.seats[index]) for index, won in enumerate(hand.won) if won],
        rabbit=rabbit,
        commitment=commitment,
    )
    return with_own_cards(public, hand, lineup, seat, sees_all)


def with_own_cards(
    public: HandView, hand: Hand, lineup: Lineup, seat: int | None, sees_all: bool
) -> HandView:
    """A view from no seat, with what this seat alone may know added to it."""
    if seat not in lineup.seats:
        return public
    index = lineup.seats.index(seat)
    if index not in hand.betting.live:  # it has nothing left to know
        return public
    view, seen = HandView(*vars(public).values()), public.players[index]
    view.players = public.players.copy()
    view.players[index] = _player(hand, index, seen.seat, True, sees_all, seen.equity)
    view.offer = _offer(hand.betting, index) if index == hand.to_act else None
    return view


def _player(hand: Hand, index: int, seat: int, own: bool, sees_all: bool, equity: int | None) -> Player:
    betting = hand.betting
    live, shown = index in betting.live, index in hand.shown
    is_named = shown if hand.payoffs else live and (own or sees_all)
    name, phrases = named(hand.strength(index)) if is_named else (None, ())
    return Player(
        seat,
        hand.stack(index),
        betting.bets[index],
        "folded" if not live else "live" if betting.stacks[index] else "all_in",
        betting.acted[index],
        hand.hole(index) if sees_all or shown or (own and live) else None,
        name,
        phrases,
        equity,
    )


def _offer(betting: Betting, index: int) -> Offer:
    owed = betting.to_call(index)
    if not (raises := betting.raise_range(index)):
        return Offer(owed, None)
    least, most = raises
    pot = sum(betting.put_in) + owed
    half, two_thirds, whole = (
        min(max(betting.price + part, least), most) for part in (pot // 2, 2 * pot // 3, pot)
    )
    return Offer(owed, Presets(least, half, two_thirds, whole, most))


def _winner(hand: Hand, index: int, seat: int) -> Winner:
    if not hand.shown:
        return Winner(seat, hand.won[index], None, (), ())
    pot = next(deed for deed in reversed(hand.history) if isinstance(deed, PotWon) and deed.seat == index)
    five = best_five([*hand.board, *hand.hole(index)])
    return Winner(seat, hand.won[index], spell(pot.name), pot.name, five)
