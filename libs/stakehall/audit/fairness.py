"""What a player can prove from their own download. docs/auditing.md says what that is, and is not."""

import hashlib
from dataclasses import dataclass, field
from typing import Literal

from stakehall.audit.reenact import reenact
from stakehall.audit.seals import is_sealed, judge_sealed, pack_of
from stakehall.engine import Catalog
from stakehall.exports.download import Download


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
    game = download.terms.game
    if changed := next((step for step in download.steps if step.commitment != first.commitment), None):
        verdict.problems.append(f"the commitment changes at step {changed.version}")
    if is_sealed(download) and (pack := pack_of(catalog, game)):
        found = judge_sealed(download, pack, [noted] if noted else [])
        verdict.hands, verdict.cards = found.hands, found.cards
        verdict.problems += found.problems
        if not (verdict.problems or verdict.cards):
            verdict.unproven.append("the sealed decks, since none of their cards was shown to you")
    else:
        if noted and noted != first.commitment:
            verdict.problems.append("the commitment that you noted is not in this download")
        _check_seed(download, catalog, verdict)
    if verdict.problems:
        verdict.deal = "failed"
    elif game in catalog and not catalog.module(game).game.has_chance:
        verdict.deal = "no_chance"
    elif verdict.steps_rerun or verdict.cards:
        verdict.deal = "proven"
    return verdict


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
