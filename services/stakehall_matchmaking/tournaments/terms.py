"""Whether a tournament may be held on the terms that its organiser asks for."""

import hashlib

from stakehall.core.base import Core
from stakehall.core.configuration import Configuration
from stakehall.core.terms import rules_for_table
from stakehall.engine import Json
from stakehall.engine.terms.options import spelt
from stakehall.messages.calls.tournaments import CreateTournament
from stakehall.messages.records.privacy import KEY_BYTES
from stakehall.messages.records.tournaments import TournamentTerms
from stakehall.messages.refusals import Refusal
from stakehall.tournaments import check_terms

MOST_DAYS_AHEAD = 90
OPEN_MS = MOST_DAYS_AHEAD * 86_400_000
"""The latest start. A tournament with no time is called off then, so that no entry is held for ever."""


def tournament_id(call: CreateTournament) -> str:
    return "t-" + hashlib.sha256(f"{call.organiser} {call.id}".encode()).hexdigest()[:16]


def terms_for(core: Core, call: CreateTournament) -> TournamentTerms:
    """Raises Refusal."""
    hall, module = core.hall, core.hall.module(call.game)
    counts = module.config.rules.seat_counts
    check_terms(call.game, counts, module.is_room, call.format, call.seats, call.rounds, call.prizes)
    check_game(hall, call.game, call.entry, call.seats, call.options)
    options = spelt(module, call.options)
    if options.pop("first", "random") != "random":
        detail = "options: first: in a tournament the pairings say who starts; leave it out"
        raise Refusal("invalid", detail, cause="no_first")
    if call.starts_at is not None and call.starts_at <= core.now:
        detail = "starts_at: that time has passed; give a later one, in Unix milliseconds"
        raise Refusal("invalid", detail, cause="starts_in_past")
    if (call.starts_at or 0) > core.now + OPEN_MS:
        detail = f"starts_at: a tournament starts within {MOST_DAYS_AHEAD} days"
        raise Refusal("invalid", detail, cause="starts_too_late", days=MOST_DAYS_AHEAD)
    return TournamentTerms(
        **call.model_dump(exclude={"id", "options", "invite", "private"}),
        id=tournament_id(call),
        fee_bps=round(100 * hall.fee_percent(call.game)),
        options=options,
        invited=tuple(player for player in call.invite if player != call.organiser) or call.invite,
        key=core.random.randbytes(KEY_BYTES).hex() if call.private else None,
    )


def check_game(hall: Configuration, game: str, entry: int, seats: int, options: Json) -> None:
    """An entry keeps to the game's limits on a stake. Raises Refusal."""
    try:
        for count in {2, seats}:
            rules_for_table(hall.module(game), entry, count, options)
    except Refusal as refusal:
        raise Refusal(refusal.code, refusal.detail.replace("stake: ", "entry: "), **refusal.facts) from None
