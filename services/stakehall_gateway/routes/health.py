"""Probes."""

from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel

from stakehall.messages.refusals import Unavailable
from stakehall_gateway.http.callers import Hall

router = APIRouter(tags=["health"])


class Health(BaseModel):
    status: Literal["ok"] = "ok"


@router.get("/healthz")
async def liveness() -> Health:
    """The process is running."""
    return Health()


@router.get("/readyz")
async def readiness(hall: Hall) -> Health:
    """A match can be played."""
    if cause := hall.context.connection.write_faults.cause:
        raise Unavailable(cause)
    if lacking := hall.lacking():
        raise Unavailable(f"waiting for {', '.join(lacking)}")
    return Health()
