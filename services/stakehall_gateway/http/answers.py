"""Answers that another service has already written."""

from fastapi import Response


def passed_on(json: bytes, status: int = 200) -> Response:
    """The route's `response_model` documents it, and it is not parsed again here."""
    return Response(json, status, {"Cache-Control": "no-store"}, "application/json")
