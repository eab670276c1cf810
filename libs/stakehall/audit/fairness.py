"""What a player can prove from their own download. docs/auditing.md says what that is, and is not."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from stakehall.audit.reenact import reenact
from stakehall.engine import Catalog, Json
from stakehall.exports.download import Download
from stakehall.holdem import seal
from stakehall.messages.snapshots import Snapshot


@dataclass
class Verdict:
    match: str
    commitment: str | None
    deal: Literal["proven", "unproven", "failed", "no_chance"] = "unproven"
    """`no_chance` is a game in which nothing is dealt, thrown or secretly timed."""
    seed: str | None = None
    """Set if it was revealed, and is the one committed to."""
    steps_rerun: int = 0
    hands: int = 0
    cards: int = 0
    """Those opened against their hand's seal."""
    problems: list[str] = field(default_factory=list)
    unproven: list[str] = field(default_factory=list)
    """What could not be checked, and why."""


def verify(download: Download, catalog: Catalog, noted: str | None = None) -> Verdict:
    """`noted` is a commitment, of the match or of a hand, that the player wrote down when it began."""
    first = download.steps[0]
    verdict = Verdict(first.match, first.commitment)
    events = [event for step in download.steps for event in step.events]
    seals = [event.get("commitment") for event in events if event.get("type") == "deck_sealed"]
    if noted and noted not in (first.commitment, *seals):
        verdict.problems.append("the commitment that you noted is not in this download")
    if changed := next((step for step in download.steps if step.commitment != first.commitment), None):
        verdict.problems.append(f"the commitment changes at step {changed.version}")
    try:
        verdict.hands, verdict.cards = len(seals), seal.verify(events)
    except seal.BrokenSeal as error:
        verdict.problems.append(str(error))
    if not seals:
        _check_seed(download, catalog, verdict)
    elif not verdict.problems and (step := _step_with_unopened_card(download.steps)):
        verdict.problems.append(f"the table at step {step.version} shows a card that no seal was opened for")
        verdict.cards = 0
    elif not verdict.problems and not verdict.cards:
        verdict.unproven.append("the sealed decks, since none of their cards was shown to you")
    game = download.terms.game
    if verdict.problems:
        verdict.deal = "failed"
    elif game in catalog and not catalog.module(game).game.has_chance:
        verdict.deal = "no_chance"
    elif verdict.steps_rerun or verdict.cards:
        verdict.deal = "proven"
    return verdict


def _step_with_unopened_card(steps: Sequence[Snapshot]) -> Snapshot | None:
    """Seals are opened in the events, but what a player looks at is the view."""
    holes: dict[int, list[str]] = {}
    board: list[str] = []
    for step in steps:
        try:
            for event in step.events:
                match event["type"]:
                    case "hand_begun":
                        holes, board = {}, []
                    case "hole_dealt" | "hole_shown":
                        holes[event["seat"]] = event["cards"]
                    case "board_dealt" | "rabbit_shown":
                        board += event["cards"]
            if (hand := step.view.get("hand")) and not _shows_only(hand, holes, board):
                return step
        except (LookupError, TypeError):
            return step
    return None


def _shows_only(hand: Json, holes: dict[int, list[str]], board: list[str]) -> bool:
    shown = [*hand["board"], *hand["rabbit"]]
    return shown == board[: len(shown)] and all(
        player["cards"] in (None, holes.get(player["seat"])) for player in hand["players"]
    )


def _check_seed(download: Download, catalog: Catalog, verdict: Verdict) -> None:
    if not (result := download.steps[-1].result):
        verdict.unproven.append("the match is not over, so its seed is still secret")
    elif result.seed is None:
        verdict.unproven.append("the seed stays secret, since it would show what the rules keep hidden")
    elif _commitment_to(result.seed) != verdict.commitment:
        verdict.problems.append("the revealed seed is not the one that was committed to")
    elif download.terms.game not in catalog:
        verdict.seed = result.seed
        verdict.unproven.append(f"the game {download.terms.game} is not installed here; give --modules")
    else:
        verdict.seed = result.seed
        module = catalog.module(download.terms.game)
        verdict.steps_rerun = reenact(module, download.terms, download.steps, bytes.fromhex(result.seed))
        for step in download.steps[verdict.steps_rerun :][:1]:
            verdict.problems.append(f"no move or time-out leads from the seed to step {step.version}")


def _commitment_to(seed: str) -> str:
    try:
        return hashlib.sha256(bytes.fromhex(seed)).hexdigest()
    except ValueError:
        return ""
