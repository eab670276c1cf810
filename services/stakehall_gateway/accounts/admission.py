"""Who may get an account, by the `sign_up` setting and a sign-up code. Pure."""

import hashlib
import re
import secrets
import unicodedata
from typing import Literal

from stakehall.messages.records.accounts import SignUpCode
from stakehall.messages.refusals import Refusal
from stakehall.settings.model import Settings, SignUpMode

CodeState = Literal["usable", "used", "lapsed", "revoked"]

JOIN_PATH = "/#/join/"
"""In a link, the code follows the `#`, so no server or proxy on the way is sent it."""
MAX_TYPED_CODE = 300
"""Characters, enough for a whole link."""

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""Crockford's base 32, which has no letter that could be taken for a digit."""
_MISREAD = str.maketrans("OIL", "011")
_GROUPS, _GROUP_LENGTH = 4, 4


def new_code() -> str:
    """80 random bits, like `7KQ4-M2XD-9HTB-W0RC`."""
    groups = ("".join(secrets.choice(_ALPHABET) for _ in range(_GROUP_LENGTH)) for _ in range(_GROUPS))
    return "-".join(groups)


def code_id(typed: str) -> str:
    """What a code is stored under. It is the same for its link, and for any case, spacing or dashes."""
    text = unicodedata.normalize("NFKC", typed).rpartition("/join/")[2].partition("?")[0]
    plain = re.sub(r"[^0-9A-Z]", "", text.upper()).translate(_MISREAD)
    return hashlib.sha256(plain.encode()).hexdigest()


def state_of(code: SignUpCode, now: int) -> CodeState:
    if code.revoked:
        return "revoked"
    if code.used >= code.uses:
        return "used"
    return "lapsed" if now >= code.expires_at else "usable"


def refuse_unless_open(mode: SignUpMode) -> None:
    """For somebody who comes with no code."""
    if mode == "invite":
        detail = "this hall is by invitation; ask its admin for a sign-up code"
        raise Refusal("code_needed", detail)
    _refuse_if_closed(mode)


def refuse_unless_guests_may_come(settings: Settings) -> None:
    refuse_unless_open(settings.sign_up)
    if not settings.takes_guests:
        raise Refusal("forbidden", "this hall takes no guests; sign up instead", cause="no_guests")


def used_once(mode: SignUpMode, code: SignUpCode | None, now: int) -> SignUpCode:
    """A code after one more sign-up. A bad one is refused even in an open hall, which needs none."""
    _refuse_if_closed(mode)
    if not code:
        detail = "that sign-up code is wrong; check it, or ask the admin for another"
        raise Refusal("code_needed", detail, cause="code_wrong")
    match state_of(code, now):
        case "used":
            detail = "that sign-up code is used up; ask the admin for another"
            raise Refusal("code_needed", detail, cause="code_used")
        case "lapsed":
            detail = "that sign-up code has expired; ask the admin for another"
            raise Refusal("code_needed", detail, cause="code_lapsed")
        case "revoked":
            detail = "that sign-up code has been revoked; ask the admin for another"
            raise Refusal("code_needed", detail, cause="code_revoked")
    return code.model_copy(update={"used": code.used + 1})


def _refuse_if_closed(mode: SignUpMode) -> None:
    if mode == "closed":
        raise Refusal("forbidden", "this hall is closed to new players", cause="sign_up_closed")
