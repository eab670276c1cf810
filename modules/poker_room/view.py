"""A room as one seat, a spectator or the admin may see it."""

from dataclasses import dataclass

from stakehall.holdem import HandView

from . import blinds
from .dealing import Dealing


@dataclass(frozen=True)
class SeatView:
    player: str
    stack: int
    """Chips behind."""
    status: str
    """playing, leaving, away, disconnected, posting or waiting."""
    stands_at: int | None
    """When the seat's countdown ends, in Unix time."""
    claimed_by: str | None
    """The person who gets this bot's seat when its hand is over."""


@dataclass(frozen=True)
class OwnTerms:
    """What holds for the viewer's own sitting."""

    rebuy: int
    """The most that a rebuy takes from their wallet."""
    lent: int
    """What the house takes back when they leave, as far as their stack goes."""
    most_big_blind: int
    """The highest that they may set."""
    pledge: str | None
    """The one that the hall holds for their next deck."""
    skips_next_hand: bool
    """Whether its deck has been sealed without them."""


@dataclass(frozen=True)
class Meter:
    """What the page needs to work out the viewer's share against random hands."""

    rivals: int
    samples: int


@dataclass(frozen=True)
class Counts:
    seated: int
    bots: int


@dataclass(frozen=True)
class Terms:
    """The config in force for this hand, as far as a page or a bot needs it."""

    starting_stack: int
    max_buy_in: int
    least_buy_in: int
    free_stack: int
    """What the house gives a player with no chips; 0 for nothing."""
    free_rebuys_a_day: int
    max_big_blind: int
    blinds_by_players: bool
    players_add_bots: bool
    bot_styles_enabled: bool
    rabbit_sound: bool
    turn_time_ms: int
    away_limit_ms: int


@dataclass(frozen=True)
class View:
    is_open: bool
    seats: list[SeatView | None]
    blinds: tuple[int, int]
    """For the next hand."""
    hand: HandView | None
    """The hand in play, or during the pause the one just over."""
    dealt: list[str | None]
    """By seat, who was dealt into that hand. They may have left since."""
    rabbit_until: int | None
    pre: str | None
    """The viewer's own pre-action."""
    can_pre: bool
    meter: Meter | None
    counts: Counts | None
    terms: Terms
    own: OwnTerms | None


def view_room(room: Dealing, number: int | None, *, sees_all: bool = False) -> View:
    seated, dealer, numbers = room.seated, room.dealer, range(len(room.players))
    # Whoever takes a seat during a hand, or the pause after it, must not get the cards that it was dealt.
    own = number if number is not None and room.dealt.get(number) == seated[number].player else None
    behind = room.chips_behind
    counts = Counts(len(seated), sum(seat.is_bot for seat in seated.values()))
    return View(
        is_open=room.is_open,
        seats=[_seat(room, each, behind) if each in seated else None for each in numbers],
        blinds=room.state.blinds,
        hand=dealer.view(own, sees_all=sees_all) if dealer else None,
        dealt=[room.dealt.get(each) for each in range(max(len(numbers), max(room.dealt, default=0) + 1))],
        rabbit_until=_unix(room, room.rabbit_until),
        pre=None if own is None else room.pre_action(own),
        can_pre=own is not None and room.can_queue(own),
        meter=None if own is None else _meter(room, own),
        counts=counts if room.rules.table_info_enabled else None,
        terms=_terms(room),
        own=None if number is None else _own_terms(room, number),
    )


def _unix(room: Dealing, room_ms: int | None) -> int | None:
    return None if room_ms is None else room.clocks.origin_ms + room_ms


def _seat(room: Dealing, number: int, behind: dict[str, int]) -> SeatView:
    seat, claim = room.state.seats[number], room.state.claims.get(number)
    claimed_by = claim.player if claim and claim.has_arrived else None
    if seat.leaving or claimed_by:
        status = "leaving"
    elif seat.away_until is not None:
        status = "away"
    elif seat.is_gone:
        status = "disconnected"
    else:
        status = {"post": "posting", "wait": "waiting", None: "playing"}[seat.entry]
    stands_at = _unix(room, seat.stands_at) if status in ("away", "disconnected") else None
    return SeatView(seat.player, behind[seat.player], status, stands_at, claimed_by)


def _own_terms(room: Dealing, number: int) -> OwnTerms:
    seat = room.state.seats[number]
    most = min(blinds.most_big_blind(room.state, seat.stack), room.rules.max_big_blind)
    return OwnTerms(room.rebuy_of(seat), seat.lent, most, seat.pledge, room.is_sealed_without(number))


def _meter(room: Dealing, number: int) -> Meter | None:
    dealer = room.dealer
    if not (room.rules.hand_meter_enabled and dealer and dealer.hand.to_act is not None):
        return None
    live = dealer.hand.betting.live
    return (
        Meter(len(live) - 1, room.rules.meter_samples) if dealer.lineup.seats.index(number) in live else None
    )


def _terms(room: Dealing) -> Terms:
    rules, offer = room.rules, room.house_offer
    return Terms(
        starting_stack=rules.starting_stack,
        max_buy_in=rules.max_buy_in,
        least_buy_in=blinds.least_buy_in(room.state),
        free_stack=offer.chips if offer else 0,
        free_rebuys_a_day=offer.a_day if offer else 0,
        max_big_blind=rules.max_big_blind,
        blinds_by_players=rules.blinds_by_players,
        players_add_bots=rules.bots_allowed and rules.bots_add_by_players and not room.has_beaten_the_bots,
        bot_styles_enabled=rules.bot_styles_enabled,
        rabbit_sound=rules.rabbit_sound,
        turn_time_ms=rules.turn_time,
        away_limit_ms=rules.away_limit,
    )
