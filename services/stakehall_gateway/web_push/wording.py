"""What a notice says. It names a game, a host and a time, and nothing of the play."""

from dataclasses import dataclass
from urllib.parse import quote

from stakehall.messages.calls.tournaments import TournamentSummary
from stakehall.messages.names import is_bot_account
from stakehall.messages.records.lobby import Table
from stakehall.messages.records.web_push import PlayerTurn
from stakehall.texts import Library, Texts

_UNITS = (("hours", 3_600_000), ("minutes", 60_000))


@dataclass(frozen=True)
class PushPayload:
    """The service worker gets it as JSON."""

    occasion: str
    title: str
    body: str
    route: str
    """The page's address after its last slash. A notice takes the place of an earlier one with the same."""
    language: str


def turn_payload(library: Library, language: str, turn: PlayerTurn) -> PushPayload:
    return _about_turn("turn", library, language, turn, "push.your_turn")


def low_time_payload(library: Library, language: str, turn: PlayerTurn, left_ms: int) -> PushPayload:
    unit, unit_ms = next((each for each in _UNITS if left_ms >= 2 * each[1]), ("seconds", 1000))
    return _about_turn("low_time", library, language, turn, f"push.left.{unit}", count=left_ms // unit_ms)


def invitation_payload(library: Library, language: str, table: Table, host: str) -> PushPayload:
    key = "push.rematch" if table.rematch_of else "push.invitation"
    body = _from_host(library, language, key, table.host or "", host)
    title = library.texts(language, table.game).say("name")
    return PushPayload("invitation", title, body, f"#/tables/{quote(table.id)}", library.nearest(language))


def tournament_payload(library: Library, language: str, event: TournamentSummary, host: str) -> PushPayload:
    body = _from_host(library, language, "push.tournament", event.organiser, host)
    title = library.texts(language, event.game).say("name")
    return PushPayload("invitation", title, body, f"#/tournaments/{event.id}", library.nearest(language))


def _from_host(library: Library, language: str, key: str, player: str, name: str) -> str:
    texts = Texts(library.page(language))
    shown = texts.say("shell.bot_name", {"name": name}) if is_bot_account(player) else name
    return texts.say(key, {"name": shown})


def _about_turn(
    occasion: str, library: Library, language: str, turn: PlayerTurn, key: str, **values: int
) -> PushPayload:
    title = turn.room or library.texts(language, turn.game).say("name")
    route = f"#/rooms/{quote(turn.room, safe='')}" if turn.room else f"#/matches/{quote(turn.match)}"
    body = Texts(library.page(language)).say(key, values)
    return PushPayload(occasion, title, body, route, library.nearest(language))
