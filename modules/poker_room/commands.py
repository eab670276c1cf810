"""Checking a room's commands. Each check gives the command as the log spells it, and changes nothing."""

import re

from stakehall.engine import IllegalMove, NotYourTurn
from stakehall.engine.room import Refused
from stakehall.engine.shuffle import pledge_in

from . import blinds
from .dealing import Dealing
from .keys import MAX_CHIPS

FORMS = {
    "sit": ("sit [SEAT [CHIPS]]", r"( \d+){0,2}"),
    "stand": ("stand", ""),
    "away": ("away", ""),
    "back": ("back post, or back wait", " (post|wait)"),
    "blinds": ("blinds SMALL BIG", r" \d+ \d+"),
    "pre": ("pre check_fold, pre call_any or pre none", " (check_fold|call_any|none)"),
    "addbot": ("addbot [SEAT]", r"( \d+)?"),
    "removebot": ("removebot SEAT", r" \d+"),
}
_BETS = ("fold", "check", "call", "raise", "bet", "wager", "allin")


def vet(room: Dealing, player: str | None, move: str) -> str:
    verb, *words = move.split() or [""]
    if verb in _BETS:
        return _bet(room, _own_seat(room, player), move)
    if verb == "reveal":
        room.check_reveal(player, move)
        return move
    if verb == "pledge":
        _own_seat(room, player)
        pledge_in(move)
        return move
    if verb not in FORMS:
        raise IllegalMove(f"that is no move or command; choose from {', '.join([*_BETS, *FORMS])}")
    form, pattern = FORMS[verb]
    if not re.fullmatch(verb + pattern, move, re.ASCII):
        raise IllegalMove(f"write it as: {form}")
    numbers = [int(word) for word in words if word.isdigit()]
    match verb:
        case "sit":
            return _sit(room, player, *numbers)
        case "addbot":
            return _add_bot(room, player, *numbers)
        case "removebot":
            return _remove_bot(room, player, *numbers)
        case "blinds":
            return _blinds(room, player, *numbers)
        case "pre":
            _check_pre(room, _own_seat(room, player))
        case "stand" if room.state.claim_of(player) is not None:
            pass
        case _ if room.state.seats[_own_seat(room, player)].leaving and verb != "stand":
            raise IllegalMove("you are leaving when this hand ends")
    return move


def _own_seat(room: Dealing, player: str | None) -> int:
    number = room.state.seat_of(player)
    if room.state.claim_of(player) is not None:
        raise Refused("not_seated", "you get your seat when its bot's hand is over")
    if number is None or number not in room.seated:
        raise Refused("not_seated", "you have no seat in this room; sit first")
    return number


def _free_seat(room: Dealing, wanted: int | None) -> int:
    free = [number for number in range(room.rules.seats) if number not in room.state.seats]
    if wanted is not None and wanted >= room.rules.seats:
        raise IllegalMove(f"the seats are 0 to {room.rules.seats - 1}")
    if not free:
        raise Refused("table_full", "every seat in this room is taken")
    if wanted is not None and wanted not in free:
        raise IllegalMove(f"seat {wanted} is taken; choose from {', '.join(map(str, free))}")
    return free[0] if wanted is None else wanted


def _seat_for_person(room: Dealing, wanted: int | None) -> int:
    """A free seat, or else a bot's: the one that will be free soonest."""
    state, numbers = room.state, range(room.rules.seats)
    bots = [n for n in numbers if n in state.seats and state.seats[n].is_bot and n not in state.claims]
    free = [number for number in numbers if number not in state.seats]
    if room.version < 2 or not bots or (wanted is not None and wanted not in numbers):
        return _free_seat(room, wanted)
    if wanted is None:
        return free[0] if free else min(bots, key=lambda n: (room.is_playing(n), not state.seats[n].leaving))
    if wanted not in free + bots:
        raise IllegalMove(f"seat {wanted} is taken; choose from {', '.join(map(str, sorted(free + bots)))}")
    return wanted


def _check_chips_behind(room: Dealing, number: int) -> None:
    if room.dealer and room.is_playing(number) and room.dealer.is_all_in(number):
        raise IllegalMove("You are all-in")


def _bet(room: Dealing, number: int, move: str) -> str:
    _check_chips_behind(room, number)
    if not room.dealer or number not in room.to_act:
        raise NotYourTurn("it is not your turn")
    return room.dealer.hand.accept(move)


def _check_pre(room: Dealing, number: int) -> None:
    _check_chips_behind(room, number)
    if number in room.to_act:
        raise IllegalMove("it is your turn; make a move")
    if not room.can_queue(number):
        raise IllegalMove("a pre-action is for a hand that you can still bet in")


def _sit(room: Dealing, player: str | None, wanted: int | None = None, chips: int | None = None) -> str:
    if player is None:
        raise Refused("forbidden", "the admin cannot sit; log in as a player")
    block = room.state.blocks.get(player.lower())
    if block and (left_ms := block.until - room.unix_ms) > 0:
        wait = f"You were removed from this room, and may sit again in {-(-left_ms // 1000)}s"
        raise Refused("forbidden", wait)
    if room.state.seat_of(player) is not None:
        raise IllegalMove("you already have a seat in this room")
    if room.state.claim_of(player) is not None:
        raise IllegalMove("you are already waiting for a seat in this room")
    number, big_blind = _seat_for_person(room, wanted), blinds.least_buy_in(room.state)
    if chips is None:
        return f"sit {number}"
    if chips < big_blind:
        raise IllegalMove(f"sit with at least one big blind, {big_blind}")
    if chips > MAX_CHIPS:
        raise Refused("insufficient_funds", f"the most that anyone can sit with is {MAX_CHIPS}")
    return f"sit {number} {chips}"


def _add_bot(room: Dealing, player: str | None, wanted: int | None = None) -> str:
    if not room.rules.bots_allowed:
        raise Refused("forbidden", "Bots are disabled")
    if player and not room.rules.bots_add_by_players:
        raise Refused("forbidden", "Only the admin may add bots")
    if room.has_beaten_the_bots:
        raise Refused("forbidden", "somebody at this table has won all that the bots may lose today")
    own = room.state.seat_of(player)
    if (own is not None and own not in room.seated) or room.state.claim_of(player) is not None:
        raise IllegalMove("wait until you have been seated")
    return f"addbot {_free_seat(room, wanted)}"


def _remove_bot(room: Dealing, player: str | None, number: int) -> str:
    if player:
        _own_seat(room, player)
    if number not in room.seated or not room.seated[number].is_bot:
        raise IllegalMove("there is no bot in that seat")
    return f"removebot {number}"


def _blinds(room: Dealing, player: str | None, small: int, big: int) -> str:
    if player:
        _own_seat(room, player)
        if not room.rules.blinds_by_players:
            raise Refused("forbidden", "Changing the blinds is disabled")
    if not 1 <= small < big <= room.rules.max_big_blind:
        most = room.rules.max_big_blind
        raise IllegalMove(f"the small blind is at least 1, and the big blind above it and at most {most}")
    if player and room.version >= 2:
        most = blinds.most_big_blind(room.state, room.state.find(player)[1].stack)
        if big > most:
            raise IllegalMove(f"a raised big blind is at most a fifth of your stack; write up to {most}")
    return f"blinds {small} {big}"
