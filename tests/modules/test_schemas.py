"""The bundled games' schemas. test_conformance.py also checks them, at each step of random play."""

from functools import cache

import orjson
import pytest

from stakehall.engine import Catalog
from stakehall.engine.schema_check import schema_check
from stakehall.engine.schemas import schemas_of
from stakehall.messages.snapshots import SPECTATOR
from stakehall.referee import replayed
from stakehall.texts import Library
from stakehall_gateway.sockets.sent_frames import StateFrame
from tests.support.folders import ROOT
from tests.support.frames import misfits

CATALOG = Catalog.bundled()
each_module = pytest.mark.parametrize("module", list(CATALOG), ids=lambda module: module.id)


def logs_of(game):
    """One seeded match for each version of its rules."""
    pattern = "modules/poker_room/room.v*.jsonl" if game == "poker_room" else f"golden/{game}.v*.jsonl"
    return [path.read_bytes().splitlines() for path in sorted((ROOT / "tests").glob(pattern))]


def frames_of(log):
    for referee in replayed(CATALOG, log):
        assert not referee.mismatch
        for viewer in SPECTATOR, *referee.viewers:
            yield orjson.loads(StateFrame.around(referee.shown(viewer).json, viewer or None))


def event_types(game):
    return {
        each["properties"]["type"].get("const")
        for each in schemas_of(game).events["$defs"]["AnyEvent"]["anyOf"]
    }


@cache
def other_checks(game):
    return {module.id: schema_check(module.game) for module in CATALOG if module.id != game}


@each_module
def test_each_frame_view_and_event_fits_its_schema_and_no_view_fits_another_games(module):
    check, views = schema_check(module.game), []
    for log in logs_of(module.id):
        for frame in frames_of(log):
            assert misfits(frame) == []
            assert check.of_view(frame["view"]) is None
            assert not any(map(check.of_event, frame["events"]))
            views += filter(None, [frame["view"]])
        for line in log:  # with those that nobody is sent
            assert not any(check.of_event(event["data"]) for event in orjson.loads(line).get("events", ()))

    assert views
    for view in views[0], views[len(views) // 2], views[-1]:
        assert [game for game, other in other_checks(module.id).items() if not other.of_view(view)] == []


@each_module
def test_the_schema_names_exactly_the_events_that_have_words(module):
    """Play may never reach a rare event."""
    library = Library()
    worded, own = (
        {key.split(".")[1] for key in keys if key.startswith("log.")}
        for keys in (library.texts("en", module.id).entries, library.own("en", module.id))
    )
    if module.is_room:
        own -= {"blinds_raised", "knocked_out"}  # it takes over the texts of poker
    assert own <= event_types(module.game) <= worded
