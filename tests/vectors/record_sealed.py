"""Writes the vectors of the games with sealed decks: `python -m tests.vectors.record_sealed`.

What each case must come to is stated here, and never taken from a checker.
"""

import gzip
import json
from unittest.mock import patch

from stakehall.engine import RandomStream
from stakehall.engine.shuffle import hash_of
from stakehall.messages.records.commits import Stopped
from stakehall.rules.seal import SealedGame
from tests.support import crooked_dealers as halls
from tests.support.crooked_dealers import GAMES, Duel
from tests.support.deals import VECTORS
from tests.support.sealed_tables import Pledger, SealedMatch, SealedRoom
from tests.vectors.record import OTHER, events_of, value_at

SET_ASIDE = ["set_aside_after_reveal"]


def table_of(game, *, pledging=("ann", "bob"), seed=0):
    """In the pause after the second hand, which ann has played to its end."""
    if game != "poker_room":
        return SealedMatch(game, pledging=pledging, seed=seed).play(hands=2)
    room = SealedRoom(seed=seed)
    for name in "ann", "bob", "cat":
        room.pledging(name) if name in pledging else room.join(name)
    room.next_hand()
    room.finish_hand()
    return room


def changed_cards(game, download):
    """By name, changes to the last hand's cards."""
    is_truco, last = game == "truco", len(download["steps"]) - 1
    shown = events_of(download, "cards_opened" if is_truco else "hole_shown")[-1]
    opened, sealed = value_at(download, shown), events_of(download, "deck_sealed")[-1]
    other = next(card for card in (("1e", "4b") if is_truco else ("As", "2c")) if card != opened["cards"][0])
    in_view = ["tricks", 0, 0, "card"] if is_truco else ["hand", "board", 0]
    own = ["tricks", 0, 1, "card"] if is_truco else ["hand", "players", 0, "cards", 0]
    view = download["steps"][last]["view"]
    changes = {
        "another card is opened": [[[*shown, "cards", 0], other]],
        "another salt": [[[*shown, "salts", 0], OTHER[:32]]],
        "no salts": [[[*shown, "salts"], []]],
        "a card is shown by another seat": [[[*shown, "seat"], opened["seat"] ^ 1]],
        "a leaf changes": [[[*sealed, "leaves", 39], OTHER]],
        "a short deck": [[[*sealed, "leaves"], value_at(download, sealed)["leaves"][1:]]],
        "the table shows a card that was opened for another place": [
            [["steps", last, "view", *in_view], value_at(view, own)]
        ],
        "the table is another hand's": [
            [["steps", last, "view", *([] if is_truco else ["hand"]), "number"], 9]
        ],
    }
    if is_truco:
        played = events_of(download, "played")[-1]
        return changes | {"an event tells of another card": [[[*played, "card"], other]]}
    flop = events_of(download, "board_dealt")[-3]
    reversed_flop = [[[*flop, key], value_at(download, flop)[key][::-1]] for key in ("cards", "salts")]
    return changes | {"the flop is in another order": reversed_flop}


def changed_shuffles(download):
    mixed, terms = (events_of(download, kind)[-1] for kind in ("entropy_mixed", "deck_shuffled"))
    return {
        "a reveal is not what was pledged": [[[*mixed, "reveals", 1], OTHER]],
        "a rival's pledge and reveal are swapped": [
            [[*mixed, "pledges", 1], hash_of(OTHER)],
            [[*mixed, "reveals", 1], OTHER],
        ],
        "a reveal is dropped": [[[*mixed, "reveals", 1], None]],
        "the seal is taken out": [[events_of(download, "deck_sealed")[-1], {"type": "noise"}]],
        "the reveals are taken out": [[mixed, {"type": "noise"}]],
        "the public shuffle is taken out": [[terms, {"type": "noise"}]],
        "the deck is for other seats": [[[*terms, "seats"], [0, 1, 2, 3, 4]]],
        "the snapshot shows another pledge": [[[*mixed[:2], "shuffle", "pledges", 1], OTHER]],
        "the snapshot says that somebody was left out": [[[*mixed[:2], "shuffle", "left_out"], [1]]],
    }


def cheated(hall, game):
    duels = (Duel(game, seed) for seed in range(100))
    return next(duel.table for duel in duels if hall(duel))


def vectors(game):
    downloads, cases, is_room = {}, [], game == "poker_room"

    def download_of(table, viewer="ann"):
        return json.loads((table.download(viewer, 2) if is_room else table.download(viewer)).encode())

    def kept_at(table, viewer="ann"):
        return vars(table.pledgers.get(viewer, Pledger(0)).kept_for(2 if is_room else None))

    def case(name, table, deal, why=None, *, changes=(), warnings=(), viewer="ann", kept=None):
        download = download_of(table, viewer)
        key = next((key for key, known in downloads.items() if known == download), name)
        downloads[key] = download
        outcome = {"deal": deal, "why": why, "warnings": warnings}
        kept = kept_at(table, viewer) | (kept or {})
        cases.append({"name": name, "download": key, "changes": changes, "kept": kept, **outcome})

    honest, unpledged = table_of(game), table_of(game, pledging=[])
    case("honest", honest, "proven")
    for name, changes in (
        changed_cards(game, download_of(honest)) | changed_shuffles(download_of(honest))
    ).items():
        case(name, honest, "failed", changes=changes)
    commitments, pledges = kept_at(honest).values()
    case("another commitment was kept", honest, "failed", kept={"commitments": [OTHER, *commitments[1:]]})
    case("another pledge was kept", honest, "failed", kept={"pledges": [OTHER, *pledges[1:]]})
    case("a rival's pledges were kept", honest, "failed", kept=kept_at(honest, "bob"))
    case("nothing was kept", honest, "fixed", "not_kept", kept={"commitments": [], "pledges": []})
    case("no pledge was kept", honest, "fixed", "not_kept", kept={"pledges": []})
    case("a spectator", honest, "fixed", "no_pledge", viewer="")
    case("only a rival pledged", table_of(game, pledging=["bob"]), "fixed", "no_pledge")
    case("only this seat pledged", table_of(game, pledging=["ann"]), "proven")
    case("nobody pledged", unpledged, "fixed", "no_pledge")
    for name, changes in changed_cards(game, download_of(unpledged)).items():
        case(f"nobody pledged, and {name}", unpledged, "failed", changes=changes)
    case("the pledge was ignored", unpledged, "failed", kept=kept_at(honest))

    for hall in (
        *(halls.sits_last_with_its_own_player, halls.takes_a_reveal_and_commits_afresh),
        *(halls.shows_two_players_different_commitments, halls.shows_two_players_different_pledges),
        *(halls.swaps_a_sealed_card, halls.deals_one_card_twice),
    ):
        case(f"the hall {hall.__name__.replace('_', ' ')}", cheated(hall, game), "failed")
    case("this seat is left out", cheated(halls.ignores_a_reveal, game), "unproven", "left_out")
    case("a rival is left out", cheated(halls.withholds_its_own_reveal, game), "unproven", "left_out")
    twice = cheated(halls.asks_again_with_the_next_pledges, game)
    case("the hall asks twice for one hand", twice, "proven", warnings=SET_ASIDE)
    called_off = ["void_after_reveal" if is_room else "called_off_after_reveal"]
    case("called off after the deal", cheated(halls.calls_off_the_deal, game), "proven", warnings=called_off)
    early = cheated(halls.calls_off_before_the_deal, game)
    case("called off before the deal", early, "proven", warnings=SET_ASIDE if is_room else called_off)
    if is_room:
        last_only = {name: hashes[-1:] for name, hashes in kept_at(early).items()}
        case(
            "the hall tells of a deck that it set aside", early, "proven", warnings=SET_ASIDE, kept=last_only
        )
    else:
        first_only = {"commitments": commitments[:1], "pledges": pledges[:1]}
        case("only the first deck was kept", honest, "fixed", "not_kept", kept=first_only)
        stopped = SealedMatch(game)
        stopped.reveal("ann")
        stopped.give(Stopped(reason="admin"))
        case("called off in the first shuffle", stopped, "unproven", "not_dealt", warnings=called_off)
        case("the hall chooses who starts", with_chosen_start(game), "failed")
    return {"downloads": downloads, "cases": cases}


def with_chosen_start(game):
    fair = SealedMatch(game).play(hands=1).game.starting_seat
    for number in range(100):
        with patch.object(SealedGame, "first_seat_stream", return_value=RandomStream(bytes([number]), "")):
            if (table := SealedMatch(game).play(hands=1)).game.starting_seat != fair:
                return table
    raise AssertionError("no stream starts another seat")


if __name__ == "__main__":
    for game in GAMES:
        data = json.dumps(vectors(game), separators=(",", ":")).encode()
        (VECTORS / f"{game}.json.gz").write_bytes(gzip.compress(data, mtime=0))
