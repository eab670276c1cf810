"""Writes the vectors of the games that show their seed: `python -m tests.vectors.record`.

What each case must come to is stated here, and never taken from a checker. docs/proofs.md has the format.
"""

import gzip
import itertools
import json
from unittest.mock import patch

from stakehall.engine import Catalog
from stakehall.engine.shuffle import hash_of
from stakehall.messages.records.commits import Expired, Stopped
from tests.support.deals import SEED_GAMES, VECTORS, PledgedMatch

OTHER = "5a" * 32
STEPS = 16
CALLED_OFF = ["called_off_after_reveal"]


def other_die(die):
    return die % 6 + 1


def other_of(*cards):
    return lambda card: cards[card == cards[0]]


FRENCH, SPANISH, SHEDDING = other_of("as", "2c"), other_of("1e", "4b"), other_of("w+4", "r0")
DRAWN = {
    "battleship": (("laid", "ships", 0, 0), ("fleets", 1, 0, 0), other_of("a1", "b2")),
    "dice_duel": (("thrown", "dice", 0), ("throws", 1, "dice", 0), other_die),
    "escoba": (("received", "cards", 0), ("hand", 0), SPANISH),
    "generala": (("thrown", "dice", 0), ("dice", 0), other_die),
    "high_card": (("peeked", "card"), ("cards", 1), FRENCH),
    "hot_potato": (("lit", "holder"), ("ticking", "gap_ms"), lambda number: number ^ 1),
    "liars_dice": (("peeked", "dice", 0), ("cups", 1, 0), other_die),
    "ludo": (("rolled", "die"), ("roll", "die"), other_die),
    "memory": (("flipped", "face"), ("faces", 0), lambda face: face ^ 1),
    "pick_a_card": (("received", "cards", 0), ("hand", 0), SHEDDING),
    "reflexes": (None, ("phase",), other_of("dark", "lit")),
    "twenty_one": (("peeked", "card"), ("hands", 1, "hole"), FRENCH),
    "uno": (("received", "cards", 0), ("top",), SHEDDING),
}
"""Where an event and a view hold something that was drawn, and how to change it."""
TIMED = {"hot_potato": "exploded", "reflexes": "lit"}
"""The event that ends a secret wait."""


def value_at(value, path):
    try:
        for key in path:
            value = value[key]
    except (LookupError, TypeError):
        return None
    return value


def events_of(download, kind):
    """The path of each event of this type."""
    return [
        ["steps", number, "events", place]
        for number, step in enumerate(download["steps"])
        for place, event in enumerate(step["events"])
        if event["type"] == kind
    ]


def changed_draws(game, download):
    """By name, changes to what the player saw. Raises IndexError if this match has no place for one."""
    in_event, in_view, change = DRAWN[game]
    steps = download["steps"]
    paths = {
        "a view shows another draw": [["steps", number, "view", *in_view] for number in range(len(steps))]
    }
    if in_event:
        paths["an event tells of another draw"] = [
            [*path, *in_event[1:]] for path in events_of(download, in_event[0])
        ]
    for name, options in paths.items():
        path = [each for each in options if value_at(download, each) is not None][-1]
        yield name, [[path, change(value_at(download, path))]]
    if game in TIMED:
        number = events_of(download, TIMED[game])[0][1]
        yield "a secret wait ends early", [[["steps", number, "at"], steps[number - 1]["at"]]]


def changed_shuffles(download):
    """By name, changes to the commitment, the pledges and the reveals."""
    steps, (mixed,) = download["steps"], events_of(download, "entropy_mixed")
    last, (opened,) = len(steps) - 1, events_of(download, "shuffle_opened")

    def everywhere(path, value):
        return [[["steps", number, *path], value] for number in range(len(steps))]

    rival_swapped = [
        *everywhere(["shuffle", "pledges", 0], hash_of(OTHER)),
        [[*opened, "pledges", 0], hash_of(OTHER)],
        [[*mixed, "pledges", 0], hash_of(OTHER)],
        [[*mixed, "reveals", 0], OTHER],
    ]
    return {
        "another seed": [[["steps", last, "result", "seed"], OTHER]],
        "another seed and its commitment": [
            [["steps", last, "result", "seed"], OTHER],
            *everywhere(["commitment"], hash_of(OTHER)),
        ],
        "the commitment changes": [[["steps", last, "commitment"], OTHER]],
        "no source of the seed": [[["steps", last, "result", "seed_source"], None]],
        "a pledge changes": [[["steps", last, "shuffle", "pledges", 0], OTHER]],
        "a reveal is not what was pledged": [[[*mixed, "reveals", 0], OTHER]],
        "a rival's pledge and reveal are swapped throughout": rival_swapped,
        "a reveal is dropped in silence": [[[*mixed, "reveals", 1], None]],
        "the shuffle is taken out": everywhere(["shuffle"], None),
        "another version of the rules": [[["terms", "rules_version"], 0]],
        "the table chose who starts": [[["terms", "play", "first"], 0]],
    }


def vectors(game):
    seats = Catalog.bundled().module(game).rules_with({}).seat_counts[:2][-1]
    downloads, cases = {}, []

    def case(name, match, deal, why=None, *, changes=(), warnings=(), seat=1, kept=None):
        download = json.loads(match.download(seat).encode())
        key = next((key for key, known in downloads.items() if known == download), name)
        downloads[key] = download
        kept = vars(match.kept()) | (kept or {})
        outcome = {"deal": deal, "why": why, "warnings": warnings}
        cases.append({"name": name, "download": key, "changes": changes, "kept": kept, **outcome})

    for number in itertools.count():
        honest = PledgedMatch(game, number, seats).reveal().play(STEPS).end()
        download = json.loads(honest.download().encode())
        try:
            forgeries = dict(changed_draws(game, download)) | changed_shuffles(download)
            break
        except IndexError:
            continue

    def another(**terms):
        return PledgedMatch(game, number, seats, **terms)

    case("honest", honest, "proven")
    for name, changes in forgeries.items():
        case(name, honest, "failed", changes=changes)
    case("another commitment was kept", honest, "failed", kept={"commitments": [OTHER]})
    case("another pledge was kept", honest, "failed", kept={"pledges": [OTHER]})
    case("the kept pledge is at another seat", honest, "failed", kept={"pledges": honest.pledges[:1]})
    case("nothing was kept", honest, "fixed", "not_kept", kept={"commitments": [], "pledges": []})
    no_seed = [[["steps", len(download["steps"]) - 1, "result", "seed"], None]]
    case("the seed is withheld", honest, "unproven", "seed_secret", changes=no_seed)
    with patch("stakehall.engine.shuffle.mix", lambda key, reveals: key):
        # A wait shows only if it runs out.
        ignored = another().reveal().play(STEPS, time_outs=0.8 if game == "reflexes" else 0.08)
        case("dealt without the reveals", ignored.end(), "failed")

    short, unpledged = another().reveal().play(6), {"pledges": []}
    if not short.referee.result:
        case("not over", short, "unproven", "not_over")
    case("a spectator", short.end(), "fixed", "no_pledge", seat=None, kept=unpledged)
    case("nobody pledged", another(pledging=[]).play(6).end(), "fixed", "no_pledge", kept=unpledged)
    case("only a rival pledged", another(pledging=[0]).reveal().end(), "fixed", "no_pledge", kept=unpledged)
    case("only this seat pledged", another(pledging=[1]).reveal().play(6).end(), "proven")
    case("a rival is left out", another().reveal(1).commit(Expired()).play(6).end(), "unproven", "left_out")
    early = another(pledging=[1]).move(0, "resign")
    early = early if early.referee.result else early.reveal().play(6).end()
    case("a rival resigns in the shuffle", early, *(["proven"] if seats > 2 else ["unproven", "left_out"]))
    stop = Stopped(reason="admin")
    case("called off after the deal", another().reveal().commit(stop), "proven", warnings=CALLED_OFF)
    for name, seat in (("called off after a reveal", 1), ("called off with a reveal denied", 0)):
        case(name, another().reveal(seat).commit(stop), "unproven", "not_dealt", warnings=CALLED_OFF)
    return {"downloads": downloads, "cases": cases}


if __name__ == "__main__":
    for game in SEED_GAMES:
        data = json.dumps(vectors(game), separators=(",", ":")).encode()
        (VECTORS / f"{game}.json.gz").write_bytes(gzip.compress(data, mtime=0))
