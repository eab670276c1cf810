"""What a player can prove from their own download. docs/auditing.md says what that is, and is not."""

from collections.abc import Sequence

from stakehall.audit.seals import is_sealed, judge_sealed, pack_of
from stakehall.audit.seeds import judge_seeded
from stakehall.audit.verdict import Kept, Verdict
from stakehall.engine import Catalog
from stakehall.exports.download import Download
from stakehall.messages.snapshots import Snapshot


def verify(download: Download, catalog: Catalog, kept: Kept | None = None) -> Verdict:
    """Without what the player kept, a download can be checked only against itself."""
    steps, game, kept = download.steps, download.terms.game, kept or Kept()
    verdict = Verdict(steps[0].match, steps[0].commitment)
    has_chance = game not in catalog or catalog.module(game).game.has_chance
    if changed := next((step for step in steps if step.commitment != verdict.commitment), None):
        verdict.problems.append(f"the commitment changes at step {changed.version}")
    if (pack := pack_of(catalog, game)) and is_sealed(download):
        found = judge_sealed(download, pack, kept.commitments, kept.pledges)
        verdict.hands, verdict.cards, verdict.why = found.hands, found.cards, found.why
        verdict.problems += found.problems
        verdict.warnings += found.warnings
    elif game not in catalog and is_sealed(download):
        verdict.why = "no_rules"
    else:
        judge_seeded(download, catalog, kept if has_chance else Kept(kept.commitments), verdict)
    if steps[-1].state == "called_off" and _has_revealed(steps, kept):
        verdict.warnings.insert(0, "called_off_after_reveal")
    verdict.conclude(has_chance=has_chance)
    return verdict


def _has_revealed(steps: Sequence[Snapshot], kept: Kept) -> bool:
    """A client keeps a pledge as it reveals it, so that counts even if the hall owns to no reveal."""
    own = {"type": "entropy_revealed", "seat": steps[-1].seat}
    return bool(kept.pledges and steps[0].shuffle) or any(own in step.events for step in steps)
