"""A game in words, in a channel's language and with its triggers."""

from collections.abc import Callable, Iterable

from stakehall.client import Refusal, Snapshot
from stakehall.rules.shedding.cards import KINDS, is_wild
from stakehall.texts import FALLBACK, Library, Texts
from stakehall_irc.house import GAME, House

PRIVATE_EVENTS = ("received", "hand_shown")

# Text on a background, in mIRC's numbers, so that a card reads on a dark client and on a light one.
_INKS = {"r": "00,04", "g": "00,03", "b": "00,02", "y": "01,08", "w": "00,01"}

Namer = Callable[[str], str]
"""From a hall account to what the channel calls that player."""


class Voice:
    def __init__(self, house: House, library: Library) -> None:
        self._house = house
        self._is_english = library.nearest(house.play.language).startswith(FALLBACK)
        plain = library.texts(house.play.language, GAME)
        cards = {f"words.{card}": f"{plain.word(card)} {self._card(card)}" for card in KINDS}
        self._texts = Texts({**plain.entries, **cards})

    def line(self, key: str, /, **values: object) -> str:
        triggers, prefix = self._house.triggers, self._house.play.prefix
        commands = triggers | {"create": prefix + triggers["create"], "signup": f"{prefix}signup"}
        return self._texts.say(f"irc.{key}", commands | values)

    def refusal(self, refusal: Refusal) -> str:
        """The hall gives its reasons in English, so another language gets them only where it has no text."""
        if (cause := refusal.facts.get("cause")) and f"irc.refused.{cause}" in self._texts.entries:
            return self.line(f"refused.{cause}")
        if f"irc.refused.{refusal.code}" not in self._texts.entries:
            return self.line("refused.other", reason=refusal.detail)
        said = self.line(f"refused.{refusal.code}")
        has_many_causes = refusal.code in ("illegal_move", "table_full")
        return f"{said} ({refusal.detail})" if self._is_english and has_many_causes else said

    def step(self, step: Snapshot, name: Namer) -> str:
        """For the channel: what has just happened, and what comes next."""
        names = _names(step, name)
        lines = [self._texts.log_line(event, names) for event in step.events]
        return _joined([*lines, self.standing(step, name)])

    def secrets(self, own: Snapshot, name: Namer) -> str:
        """For one player: the cards that this step gave or showed them."""
        events = [event for event in own.events if event["type"] in PRIVATE_EVENTS]
        names = _names(own, name)
        return _joined(
            self.line("drawn", cards=self._cards(event["cards"]))
            if event["type"] == "received"
            else self._texts.log_line(event, names)
            for event in events
            if event["type"] != "received" or event["cards"] != own.view["hand"]
        )

    def hand(self, own: Snapshot) -> str:
        if own.result or not own.view["hand"]:
            return ""
        return _joined([self.line("hand", cards=self._cards(own.view["hand"])), self.choices(own)])

    def choices(self, own: Snapshot) -> str:
        return (
            self.line("choices", moves=[self._house.spell(move) for move in own.legal]) if own.legal else ""
        )

    def standing(self, step: Snapshot, name: Namer) -> str:
        if not step.result:
            return _joined([self.top(step), self.turn(step, name)])
        names = _names(step, name)
        hands = zip(names, step.view.get("hands") or (), strict=False)  # called off, it may have no view
        lines = [self.line("left_with", name=who, cards=self._cards(hand)) for who, hand in hands if hand]
        for seat in step.result.winners:
            chips = step.result.payouts[seat]
            lines.append(self.line("won_chips" if step.stake else "won", name=names[seat], chips=chips))
        return _joined([*lines, self.line("over")])

    def top(self, step: Snapshot) -> str:
        card, colour = step.view["top"], step.view["colour"]
        return self.line("top_wild" if is_wild(card) and colour else "top", card=card, colour=colour)

    def turn(self, step: Snapshot, name: Namer) -> str:
        view = step.view
        key = "turn_colour" if view["colour"] is None else "turn_penalty" if view["penalty"] else "turn"
        return self.line(key, name=_names(step, name)[view["order"][0]], count=view["penalty"])

    def counts(self, step: Snapshot, name: Namer) -> str:
        names, view = _names(step, name), step.view
        return self.line("counts", counts=[f"{names[seat]} {view['counts'][seat]}" for seat in view["order"]])

    def order(self, step: Snapshot, name: Namer) -> str:
        names = _names(step, name)
        return self.line("order", names=[names[seat] for seat in step.view["order"]])

    def time(self, step: Snapshot, now_ms: int) -> str:
        minutes, seconds = divmod(max(0, now_ms - step.view["dealt_at"]) // 1000, 60)
        return self.line("time", minutes=minutes, seconds=seconds)

    def _cards(self, cards: Iterable[str]) -> str:
        return " ".join(map(self._card, cards))

    def _card(self, card: str) -> str:
        """Its mnemonic: what a player types, and all that a client without colours needs."""
        return f"\x03{_INKS[card[0]]}[{card}]\x0f" if self._house.play.colours else f"[{card}]"


def _names(step: Snapshot, name: Namer) -> list[str]:
    return [name(player or "") for player in step.players]


def _joined(lines: Iterable[str]) -> str:
    return " ".join(filter(None, lines))
