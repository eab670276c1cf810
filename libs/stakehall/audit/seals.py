"""What a download of a game with sealed decks proves. web/client/proof/seals.js is its twin."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from stakehall.audit.sealed_decks import BrokenSeal, SeenDeck, seen_decks
from stakehall.audit.verdict import Caution, Why
from stakehall.engine import Catalog
from stakehall.exports.download import Download
from stakehall.rules.seal import Pack


@dataclass
class SealFindings:
    hands: int = 0
    cards: int = 0
    """Those opened against their deck's seal."""
    problems: list[str] = field(default_factory=list)
    why: Why | None = None
    """Why the deal is not proven unchosen, though nothing is wrong."""
    warnings: list[Caution] = field(default_factory=list)


def pack_of(catalog: Catalog, game: str) -> Pack | None:
    """None for a game that is not installed, or that seals no deck."""
    return getattr(catalog.module(game).game, "pack", None) if game in catalog else None


def is_sealed(download: Download) -> bool:
    return any(
        (step.shuffle and step.shuffle.seal) or any(each.get("type") == "deck_sealed" for each in step.events)
        for step in download.steps
    )


def judge_sealed(
    download: Download, pack: Pack, commitments: Sequence[str] = (), pledges: Sequence[str] = ()
) -> SealFindings:
    """The player kept a commitment and a pledge for each deck. They are paired by position, oldest first."""
    try:
        decks = seen_decks(download.steps, pack, is_first_drawn=download.terms.play.first is None)
        kept, has_lost_a_deck = _hold_against_kept(download, decks, commitments, pledges)
    except BrokenSeal as error:
        return SealFindings(problems=[str(error)])
    found = SealFindings(len(decks), sum(len(deck.opened) for deck in decks))
    revealed = [deck for deck in decks if deck.has_revealed]
    if any(deck.is_void for deck in revealed):
        found.warnings.append("void_after_reveal")
    was_passed_over = any(not (deck.was_dealt_in or deck.is_viewer_out) for deck in revealed)
    if has_lost_a_deck or was_passed_over or any(deck.viewer in deck.redealt for deck in decks):
        found.warnings.append("set_aside_after_reveal")
    own = [deck for deck in decks if deck.was_dealt_in]
    reasons: dict[Why, bool] = {
        "not_dealt": not decks,
        "no_cards": not found.cards,
        "left_out": any(deck.shuffle.left_out for deck in decks),
        "no_pledge": not own or not all(deck.own_pledge for deck in own),
        "not_kept": any(deck.shuffle.seal not in kept for deck in own),
    }
    found.why = next((why for why, applies in reasons.items() if applies), None)
    return found


def _hold_against_kept(
    download: Download, decks: list[SeenDeck], commitments: Sequence[str], pledges: Sequence[str]
) -> tuple[set[str], bool]:
    """Returns the seals that were kept with their pledges, and whether a kept deck went undealt."""
    dealt, last = {deck.shuffle.seal: deck for deck in decks}, download.steps[-1]
    pairs = list(zip_longest(commitments, pledges))
    if pairs and last.shuffle and all(deck.number < (last.shuffle.deck or 0) for deck in decks):
        # The match stopped between a seal and its deal. Only the latest that was kept can be that one.
        commitment, pledge = pairs[-1]
        is_unspent = pledge in last.shuffle.pledges and all(deck.own_pledge != pledge for deck in decks)
        if commitment in (None, last.shuffle.seal) and (not pledge or is_unspent):
            pairs.pop()
    kept, lost = set(), []
    for commitment, pledge in pairs:
        if not commitment:
            if all(deck.own_pledge != pledge for deck in decks):
                raise BrokenSeal("the pledge that you kept is not at your seat")
        elif not (deck := dealt.get(commitment)):
            if pledge or commitment != last.commitment:
                lost.append(pledge)
        elif pledge and pledge == deck.own_pledge:
            kept.add(commitment)
        elif pledge and deck.was_dealt_in:
            raise BrokenSeal(f"the pledge that you kept is not at your seat in hand {deck.number}")
        elif pledge:
            lost.append(pledge)
    for pledge in lost:
        _check_lost(pledge, [deck for deck in decks if deck.was_dealt_in and deck.shuffle.seal not in kept])
    return kept, bool(lost)


def _check_lost(pledge: str | None, unkept: list[SeenDeck]) -> None:
    """A deck that was kept and not dealt is no fault if the hall says so, or dealt no other in its place."""
    if pledge and any(deck.own_pledge == pledge for deck in unkept):
        raise BrokenSeal("the hall took your reveal, and then committed to another deck")
    if not pledge or any(deck.viewer not in deck.redealt for deck in unkept):
        raise BrokenSeal("the commitment that you kept is not in this download")
