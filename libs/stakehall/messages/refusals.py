"""Every way in which the hall says no."""

from typing import Any

import orjson

STATUSES = {
    "malformed": 400,
    "unauthorized": 401,
    "not_seated": 403,
    "forbidden": 403,
    "banned": 403,
    "code_needed": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "too_slow": 408,
    "illegal_move": 409,
    "not_your_turn": 409,
    "stale_turn": 409,
    "match_over": 409,
    "table_full": 409,
    "table_closed": 409,
    "terms_changed": 409,
    "too_few_players": 409,
    "insufficient_funds": 409,
    "already_matched": 409,
    "match_in_play": 409,
    "not_broke": 409,
    "too_soon": 409,
    "username_taken": 409,
    "already_done": 409,
    "too_large": 413,
    "invalid": 422,
    "name_not_allowed": 422,
    "rate_limited": 429,
    "unavailable": 503,
}
"""The stable codes, each with its HTTP status."""


class Refusal(Exception):
    """`detail` is for a person, `code` and `facts` for a program.

    The fact `cause` is a stable word that tells apart refusals with one code. The page words it, from
    `causes` in lang/*/web/refusals.yml, with the other facts as its values.
    """

    def __init__(self, code: str, detail: str, **facts: Any) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail
        self.facts = facts

    def __str__(self) -> str:
        return self.detail

    @property
    def fields(self) -> dict[str, Any]:
        return {"code": self.code, "detail": self.detail, **self.facts}

    def encode(self) -> bytes:
        return orjson.dumps(self.fields)

    @staticmethod
    def of(fields: dict[str, Any]) -> "Refusal":
        return Unavailable(fields["detail"]) if fields["code"] == "unavailable" else Refusal(**fields)


class Unavailable(Refusal):
    """The hall could not answer. What was asked may or may not have happened, so ask the same again."""

    def __init__(self, detail: str) -> None:
        super().__init__("unavailable", detail)
        self.args = (detail,)


def erased() -> Refusal:
    """For a token whose account is gone."""
    return Refusal("unauthorized", "this account has been erased", cause="erased")
