"""The description of the WebSocket."""

from fastapi import APIRouter, Request

from stakehall.engine import Json
from stakehall_gateway.http.callers import Hall
from stakehall_gateway.sockets.asyncapi import asyncapi

router = APIRouter(tags=["socket"])


@router.get("/asyncapi.json")
async def get_asyncapi(hall: Hall, request: Request) -> Json:
    """Every WebSocket frame, both ways, as an AsyncAPI 3 document."""
    return asyncapi(hall.context.settings.public_url or str(request.base_url))
