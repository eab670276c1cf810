"""The query parameters that lists share."""

from typing import Annotated

from fastapi import Query

MAX_PAGE = 200

Limit = Annotated[int, Query(ge=1, le=MAX_PAGE)]
Before = Annotated[int | None, Query(ge=0, le=2**53, description="The `next` of the page before.")]
GameFilter = Annotated[str | None, Query(max_length=32)]
