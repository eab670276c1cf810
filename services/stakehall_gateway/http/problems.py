"""Refusals as RFC 9457 problem documents."""

from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import Any

import orjson
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from prometheus_client import Counter
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from stakehall.messages.base import Unreadable
from stakehall.messages.refusals import STATUSES, Refusal, Unavailable

MEDIA_TYPE = "application/problem+json"
REFUSALS = Counter("stakehall_refusals", "Requests and frames that were refused", ["code"])


class ProblemDocument(BaseModel):
    type: str
    title: str
    status: int
    code: str = Field(description="Stable, for programs: " + ", ".join(f"`{code}`" for code in STATUSES))
    detail: str = Field(description="For people.")


DOCUMENTED: dict[int | str, dict[str, Any]] = {
    statuses: {
        "description": description,
        "content": {MEDIA_TYPE: {"schema": ProblemDocument.model_json_schema()}},
    }
    for statuses, description in (
        ("4XX", "Refused. Nothing has changed."),
        (503, "The hall could not answer. Send the same request again."),
    )
}


def problem(refusal: Refusal, headers: Mapping[str, str] | None = None) -> Response:
    REFUSALS.labels(refusal.code).inc()
    status = STATUSES[refusal.code]
    headers, fields = dict(headers or {}), refusal.fields
    if status in (429, 503):
        headers["Retry-After"] = str(-(-fields.setdefault("retry_after_ms", 1000) // 1000))
    elif status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    body = {"type": "about:blank", "title": HTTPStatus(status).phrase, "status": status, **fields}
    return Response(orjson.dumps(body), status, headers, MEDIA_TYPE)


def invalid(errors: Sequence[Mapping[str, Any]]) -> Refusal:
    """From pydantic's errors. It names the field and never repeats its value, which may be a password."""

    def cause(error: Mapping[str, Any]) -> str:
        place = ".".join(str(part)[:40] for part in error["loc"] if part not in ("body", "query", "path"))
        return f"{place or 'the body'}: {_wording(error)}"

    return Refusal("invalid", "; ".join(map(cause, errors[:3])))


def _wording(error: Mapping[str, Any]) -> str:
    """Of a text that is measured once it has been tidied, pydantic speaks as of a list."""
    if (facts := error.get("ctx", {})).get("field_type") == "Value":
        most = facts.get("max_length")
        return f"write at most {most} characters" if most else "it is blank; write some words"
    return str(error["msg"]).removeprefix("Value error, ")[:200]


def answer_with_problems(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def on_refusal(_: Request, refusal: Refusal) -> Response:
        return problem(refusal)

    @app.exception_handler(Unreadable)
    async def on_unreadable(_: Request, error: Unreadable) -> Response:
        return problem(Unavailable(f"something stored cannot be read: {error}"))

    @app.exception_handler(RequestValidationError)
    async def on_invalid(_: Request, error: RequestValidationError) -> Response:
        return problem(invalid(error.errors()))

    @app.exception_handler(HTTPException)
    async def on_unrouted(request: Request, error: HTTPException) -> Response:
        if error.status_code == 405:
            return problem(
                Refusal("method_not_allowed", f"this path takes no {request.method}"), error.headers
            )
        if error.status_code == 404:
            return problem(Refusal("not_found", "there is nothing at this path; /docs lists the API"))
        return problem(Refusal("invalid", error.detail))
