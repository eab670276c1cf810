"""Links to the hall's page, for people to follow or to scan."""

from io import BytesIO
from typing import Annotated

from fastapi import Query, Request, Response

from stakehall_gateway.gateway import Gateway

HallUrl = Annotated[
    str | None,
    Query(max_length=200, pattern=r"^https?://[!-~]+$", description="In place of the hall's own address."),
]


def own_url(hall: Gateway, request: Request) -> str:
    """The setting `public_url`, or else the address that was called."""
    return hall.context.settings.public_url or str(request.base_url).rstrip("/")


def qr_code(link: str) -> Response:
    import segno

    segno.make_qr(link, error="m").save(svg := BytesIO(), kind="svg", omitsize=True, light="white")
    return Response(svg.getvalue(), headers={"Cache-Control": "no-store"}, media_type="image/svg+xml")
