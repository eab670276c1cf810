"""Answers that another service has written, with names in place of its ids.

The route's `response_model` documents each, and it is not validated again here.
"""

from fastapi import Response

from stakehall.messages.base import Encodable
from stakehall.messages.naming import Naming, name_lists
from stakehall.messages.snapshots import EncodedSnapshot
from stakehall_gateway.gateway import Gateway


async def with_names(
    hall: Gateway, answer: Encodable, naming: Naming = name_lists, status: int = 200
) -> Response:
    return passed_on(await hall.names.shown(hall.names.in_json, answer.encode(), naming), status)


async def snapshot_with_names(hall: Gateway, shown: EncodedSnapshot) -> Response:
    return passed_on(await hall.names.shown(hall.names.in_snapshot, shown.json))


def passed_on(json: bytes, status: int = 200) -> Response:
    return Response(json, status, {"Cache-Control": "no-store"}, "application/json")
