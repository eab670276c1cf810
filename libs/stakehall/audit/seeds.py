"""Checks a download against the seed that its match showed at the end, and the entropy mixed into that."""

from collections.abc import Sequence

from stakehall.audit.reenact import reenact
from stakehall.audit.verdict import Kept, Verdict, Why
from stakehall.engine import Catalog, Json
from stakehall.engine.shuffle import hash_of
from stakehall.exports.download import Download
from stakehall.messages.records.seed_source import DealTerms, covers
from stakehall.messages.snapshots import Snapshot

Pledges = Sequence[str | None]


def judge_seeded(download: Download, catalog: Catalog, kept: Kept, verdict: Verdict) -> None:
    """Fills in the verdict, all but its `deal`."""
    steps, terms = download.steps, download.terms
    pledges = steps[0].shuffle.pledges if steps[0].shuffle else []
    mixed = next(
        (each for step in steps for each in step.events if each.get("type") == "entropy_mixed"), None
    )
    if any(each != verdict.commitment for each in kept.commitments):
        verdict.problems.append("the commitment that you noted is not in this download")
    if problem := _kept_pledge_problem(steps, pledges, kept) or _shuffle_problem(steps, pledges, mixed):
        verdict.problems.append(problem)

    if not (result := steps[-1].result):
        verdict.why = "not_over"
    elif result.seed is None:
        verdict.why = "seed_secret"
    elif not _is_hash_of(result.seed, verdict.commitment):
        verdict.problems.append("the revealed seed is not the one that was committed to")
    elif pledges and not covers(result.seed_source, result.seed, _deal_terms(download, pledges)):
        verdict.problems.append("the commitment does not cover the pledges and the terms that are shown")
    elif not verdict.problems:
        verdict.seed = result.seed
        module = catalog.module(terms.game) if terms.game in catalog else None
        if not module or terms.rules_version > module.game.latest_version:
            verdict.why = "no_rules"
        elif pledges and not mixed:
            verdict.why = "not_dealt"
        else:
            reveals = mixed["reveals"] if mixed else ()
            verdict.steps_rerun = reenact(module, terms, steps, bytes.fromhex(result.seed), reveals)
            for step in steps[verdict.steps_rerun :][:1]:
                verdict.problems.append(f"no move or time-out leads from the seed to step {step.version}")
            verdict.why = _why_it_may_be_chosen(steps[-1], kept)


def _why_it_may_be_chosen(last: Snapshot, kept: Kept) -> Why | None:
    if last.shuffle and last.shuffle.left_out:
        return "left_out"
    if not _pledge_of(last.seat, last.shuffle.pledges if last.shuffle else []):
        return "no_pledge"
    return None if kept.commitments and kept.pledges else "not_kept"


def _kept_pledge_problem(steps: Sequence[Snapshot], pledges: Pledges, kept: Kept) -> str | None:
    seat = steps[-1].seat
    has_joined_late = seat is not None and seat >= len(steps[0].players)
    if not has_joined_late and any(each != _pledge_of(seat, pledges) for each in kept.pledges):
        return "the pledge that you kept is not the one at your seat"
    return None


def _shuffle_problem(steps: Sequence[Snapshot], pledges: Pledges, mixed: Json | None) -> str | None:
    for step in steps:
        if (step.shuffle.pledges if step.shuffle else []) != pledges:
            return f"the pledges change at step {step.version}"
    if not mixed:
        is_dealt = pledges and any(step.view for step in steps)
        return "the match was dealt before its shuffle had ended" if is_dealt else None
    reveals = mixed.get("reveals")
    if mixed.get("pledges") != pledges or not isinstance(reveals, list) or len(reveals) != len(pledges):
        return "the shuffle ended with other pledges than it began with"
    for seat, (pledge, reveal) in enumerate(zip(pledges, reveals, strict=True)):
        if reveal is not None and not _is_hash_of(reveal, pledge):
            return f"what seat {seat} revealed is not what it pledged"
    left_out = [seat for seat, pledge in enumerate(pledges) if pledge and not reveals[seat]]
    if steps[-1].shuffle and steps[-1].shuffle.left_out != left_out:
        return "the snapshots do not say truly who was left out of the shuffle"
    return None


def _deal_terms(download: Download, pledges: Pledges) -> DealTerms:
    terms = download.terms
    return DealTerms(
        match=download.steps[0].match,
        game=terms.game,
        rules_version=terms.rules_version,
        rules=terms.rules,
        first=terms.play.first,
        pledges=tuple(pledges),
    )


def _pledge_of(seat: int | None, pledges: Pledges) -> str | None:
    return pledges[seat] if seat is not None and 0 <= seat < len(pledges) else None


def _is_hash_of(secret: object, expected: str | None) -> bool:
    try:
        return isinstance(secret, str) and len(secret) == 64 and hash_of(secret) == expected
    except ValueError:
        return False
