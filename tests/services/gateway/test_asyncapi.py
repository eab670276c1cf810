"""The hall's descriptions of its frames and games. test_every_frame.py checks real frames against them."""

import json

import pytest

from stakehall.client import Refusal
from stakehall.engine import Catalog
from stakehall.engine.schemas import schemas_of
from stakehall.messages.frames import SentFrame
from stakehall_gateway.sockets.asyncapi import asyncapi
from stakehall_gateway.sockets.frames import FRAMES
from tests.support.frames import DOCUMENT, kinds, misfits
from tests.support.node import node, require_node

_PARSE = """
import { json } from "node:stream/consumers";
import { Parser } from "@asyncapi/parser";
const reports = [];
for (const given of await json(process.stdin)) {
  const { document, diagnostics } = await new Parser().parse(given);
  const kinds = document?.allMessages().all().map((message) => message.name());
  reports.push({ kinds, problems: diagnostics.map((each) => `${each.path.join(".")}: ${each.message}`) });
}
console.log(JSON.stringify(reports));
"""


def test_the_document_passes_its_makers_parser():
    require_node("@asyncapi/parser")
    broken = DOCUMENT | {"components": DOCUMENT["components"] | {"schemas": {}}}

    good, bad = json.loads(
        node("--input-type=module", "--eval", _PARSE, stdin=json.dumps([DOCUMENT, broken]))
    )

    assert good["problems"] == []
    assert sorted(good["kinds"]) == sorted([*kinds("send"), *kinds("receive")])
    assert bad["problems"]


def test_no_type_names_two_frames():
    assert len(kinds("send")) == len(SentFrame.__subclasses__())
    assert len(kinds("receive")) == len(FRAMES.json_schema()["discriminator"]["mapping"])


def test_a_wrong_frame_does_not_fit():
    assert misfits({"type": "move", "match": "m", "id": "1", "move": "a", "turn": 3}) == []
    assert misfits({"type": "move", "match": "m", "move": "a"})
    assert misfits({"type": "pong", "now": "noon"})


def test_the_server_follows_the_public_url():
    server = asyncapi("https://hall.example.org/games/")["servers"]["hall"]
    assert server == {"host": "hall.example.org", "protocol": "wss", "pathname": "/games"}


async def test_a_hall_serves_the_document_and_each_games_schemas(hall):
    assert await hall.spectator.request("GET", "/asyncapi.json") == asyncapi(hall.url)
    assert await hall.spectator.game_schema("uno") == dict(schemas_of(Catalog.bundled().module("uno").game))
    with pytest.raises(Refusal, match="no such game"):
        await hall.spectator.game_schema("unp")
