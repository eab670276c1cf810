"""A packed map behaves as a dict does, and its escrows are listed as if none were packed."""

from random import Random

import pytest

from stakehall.messages.calls.wallet import OpenEscrows
from stakehall.messages.open_escrows import Escrows
from stakehall.messages.records.ledger import Escrow
from stakehall.messages.records.privacy import ADMIN, Privacy, link_holder, may_see

PLAYERS = ("ann", "bob", "cy", "Dée", "bot:Cog")
KEY = "k" * 32


@pytest.fixture
def filled(monkeypatch):
    """Escrows that have been through many changes and over the wire, and a dict that had the same."""
    monkeypatch.setattr(Escrows, "most_recent", 5)
    chance, escrows, plain = Random(1), Escrows(), {}
    for number in range(900):
        privacy = chance.choice([None, None, Privacy(key=KEY, viewers=("cy",))])
        holds, game = dict.fromkeys(chance.sample(PLAYERS, 2), 10), chance.choice(["chess", "uno"])
        room = "Main" if number % 100 == 0 else None
        escrows[f"0-{number}"] = plain[f"0-{number}"] = Escrow(
            game, "t", 10, 0, number, holds, room, privacy=privacy
        )
        if chance.random() < 0.6:
            del escrows[gone := chance.choice(list(plain))], plain[gone]
    return OpenEscrows.decode(OpenEscrows(batch=1, escrows=escrows).encode()).escrows, plain


def test_it_holds_what_a_dict_would_in_the_same_order(filled):
    escrows, plain = filled
    assert escrows.packed > 300
    assert (list(escrows.items()), len(escrows)) == (list(plain.items()), len(plain))
    assert list(escrows.newest_first()) == list(plain.items())[::-1]
    assert [number for number in range(900) if f"0-{number}" in escrows] == [
        each.opened_at for each in plain.values()
    ]
    assert "ann" not in escrows
    with pytest.raises(KeyError):
        del escrows["0-none"]


def test_a_change_to_an_unpacked_entry_lasts_and_an_emptied_map_keeps_nothing(filled):
    escrows, plain = filled
    escrows.unpack(oldest := next(iter(plain))).holds["eve"] = 10
    assert (escrows[oldest].holds["eve"], len(escrows)) == (10, len(plain))
    for match in plain:
        del escrows[match]
    assert (len(escrows), escrows.chunks, escrows.removed) == (0, {}, {})
    assert not any(escrows.index.values())
    assert not any(escrows.counts.values())


def test_an_entry_that_is_removed_and_packed_again_has_only_its_new_value(filled):
    escrows, plain = filled
    escrows.unpack(oldest := next(iter(plain))).holds = {"eve": 10}
    escrows.update({f"1-{number}": Escrow("uno", "t", 0, 0, 0, {}) for number in range(80)})
    assert oldest not in escrows.recent
    assert (escrows[oldest].holds, list(escrows).count(oldest)) == ({"eve": 10}, 1)
    assert all(oldest not in dict(escrows.matches_of(player)) for player in PLAYERS)


@pytest.mark.parametrize("viewer", ["", "ann", "cy", "Dée", ADMIN, link_holder(KEY), link_holder("wrong")])
@pytest.mark.parametrize("game", [None, "uno", "ludo"])
def test_a_viewer_is_listed_the_newest_matches_that_they_may_see(filled, viewer, game):
    escrows, plain = filled
    seen = [
        (match, each)
        for match, each in reversed(plain.items())
        if not each.room and game in (None, each.game) and may_see(viewer, each.privacy, each.holds)
    ]
    assert escrows.matches_seen_by(viewer, game, 100) == (seen[:100], len(seen))


def test_a_players_matches_and_those_with_bots_are_found(filled):
    escrows, plain = filled
    own = [(match, each) for match, each in reversed(plain.items()) if "cy" in each.holds and not each.room]
    assert escrows.matches_of("cy") == own
    assert set(escrows.with_bots()) == {match for match, each in plain.items() if "bot:Cog" in each.holds}
