"""Who may play each seat of one game. A nick alone never gives one."""

import hashlib
import secrets

from stakehall_irc.accounts import is_guest, member_name, new_guest_name
from stakehall_irc.people import Person, Signature
from stakehall_irc.state import SavedSeat

CODE_BYTES = 6


class Seats:
    def __init__(self, network: str, saved: dict[str, SavedSeat]) -> None:
        self.saved = dict(saved)
        self._network = network
        self._holders: dict[str, Person] = {}

    def holder(self, player: str) -> Person | None:
        person = self._holders.get(player)
        if person and person.address() and (is_guest(player) or player == self._member(person)):
            return person
        return None

    def held_by(self, person: Person) -> str | None:
        return next((player for player in self._holders if self.holder(player) is person), None)

    def vacant(self) -> list[str]:
        return [player for player in self.saved if not self.holder(player)]

    def nick(self, player: str) -> str:
        return holder.nick if (holder := self.holder(player)) else self.saved[player].nick

    def name_for(self, person: Person) -> str:
        """The hall account under which somebody who has just been looked up would sit down."""
        if name := self.held_by(person) or self._member(person):
            return name
        if not person.guest or person.guest in self.saved:  # that seat has since been claimed with its code
            person.guest = new_guest_name(person.nick, self._network)
        return person.guest

    def proven_by(self, person: Person) -> str | None:
        """The seat of their login, or the one that this same connection had under this same nick."""
        if (member := self._member(person)) in self.saved:
            return member
        for player in self.vacant():
            seat = self.saved[player]
            signature = Signature(seat.mask, seat.signed_on_s) if seat.mask and seat.signed_on_s else None
            if signature and (seat.nick, signature) == (person.nick, person.signature):
                return player
        return None

    def opened_by(self, code: str) -> str | None:
        digest = _digest(code)
        return next((player for player, seat in self.saved.items() if seat.code_sha256 == digest), None)

    def give(self, player: str, person: Person) -> None:
        """Also notes a holder's new nick."""
        self._holders[player] = person
        signature = person.signature if is_guest(player) else None
        self.saved[player] = SavedSeat(
            nick=person.nick,
            mask=signature.mask if signature else None,
            signed_on_s=signature.signed_on_s if signature else None,
            code_sha256=self.saved[player].code_sha256 if player in self.saved else None,
        )

    def new_code(self, player: str) -> str | None:
        """A guest's way back to the seat from another connection. It replaces the last."""
        if not is_guest(player):
            return None
        code = secrets.token_hex(CODE_BYTES)
        self._amend(player, code_sha256=_digest(code))
        return code

    def forget_connection(self, player: str) -> None:
        """It has been seen to end, so whoever matches it later is somebody else."""
        if player in self.saved:
            self._amend(player, mask=None, signed_on_s=None)

    def remove(self, player: str) -> None:
        self.saved.pop(player, None)
        self._holders.pop(player, None)

    def _amend(self, player: str, **fields: object) -> None:
        self.saved[player] = self.saved[player].model_copy(update=fields)

    def _member(self, person: Person) -> str | None:
        return member_name(person.account, self._network) if person.account else None


def is_code(text: str) -> bool:
    return len(text) == 2 * CODE_BYTES and all(digit in "0123456789abcdef" for digit in text)


def _digest(code: str) -> str:
    return hashlib.sha256(code.encode()).hexdigest()
