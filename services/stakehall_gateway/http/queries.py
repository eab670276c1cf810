"""The query parameters that lists share."""

from datetime import UTC, datetime
from typing import Annotated

from fastapi import Query
from pydantic import BeforeValidator, Field

MAX_PAGE = 200


def _in_milliseconds(text: str) -> str | int:
    if text.isdecimal():
        return text
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise ValueError("write Unix milliseconds, or a date like 2027-01-31 or 2027-01-31T18:00Z") from None
    return max(0, round(1000 * moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()))


Moment = Annotated[int, Field(ge=0, le=2**53), BeforeValidator(_in_milliseconds)]

Limit = Annotated[int, Query(ge=1, le=MAX_PAGE)]
Before = Annotated[int | None, Query(ge=0, le=2**53, description="The `next` of the page before.")]
GameFilter = Annotated[str | None, Query(max_length=32)]
