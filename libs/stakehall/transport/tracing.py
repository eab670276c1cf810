"""What the running task is doing, for any line that it logs. Nothing is formatted until there is one."""

from contextvars import ContextVar
from typing import Any

from stakehall.messages.base import Call

NO_REQUEST = b"-"

request_id = ContextVar("request_id", default=NO_REQUEST)
"""One word. The gateway makes it, and it travels with every call that the request leads to."""
call_in_hand: ContextVar[Call[Any] | None] = ContextVar("call_in_hand", default=None)


def trace() -> dict[str, str]:
    fields = {} if request_id.get() == NO_REQUEST else {"request": request_id.get().decode()}
    if call := call_in_hand.get():
        fields["call"] = type(call).__name__
        if match := getattr(call, "match", None):
            fields["match"] = match
    return fields
