"""What a player may choose for their profile."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field

from stakehall_gateway.accounts.usernames import TRIMMED, refuse_banned

AVATARS = {
    "bear": "🐻",
    "cat": "🐱",
    "chick": "🐥",
    "crab": "🦀",
    "dog": "🐶",
    "dragon": "🐲",
    "eagle": "🦅",
    "fox": "🦊",
    "frog": "🐸",
    "ghost": "👻",
    "koala": "🐨",
    "lion": "🦁",
    "monkey": "🐵",
    "octopus": "🐙",
    "owl": "🦉",
    "panda": "🐼",
    "penguin": "🐧",
    "rabbit": "🐰",
    "shark": "🦈",
    "tiger": "🐯",
    "turtle": "🐢",
    "unicorn": "🦄",
    "whale": "🐳",
    "wolf": "🐺",
}
"""An account holds the name. The emoji is one way to draw it."""

_ISO_3166 = """
    AD AE AF AG AI AL AM AO AQ AR AS AT AU AW AX AZ BA BB BD BE BF BG BH BI BJ BL BM BN BO BQ BR BS BT BV BW
    BY BZ CA CC CD CF CG CH CI CK CL CM CN CO CR CU CV CW CX CY CZ DE DJ DK DM DO DZ EC EE EG EH ER ES ET FI
    FJ FK FM FO FR GA GB GD GE GF GG GH GI GL GM GN GP GQ GR GS GT GU GW GY HK HM HN HR HT HU ID IE IL IM IN
    IO IQ IR IS IT JE JM JO JP KE KG KH KI KM KN KP KR KW KY KZ LA LB LC LI LK LR LS LT LU LV LY MA MC MD ME
    MF MG MH MK ML MM MN MO MP MQ MR MS MT MU MV MW MX MY MZ NA NC NE NF NG NI NL NO NP NR NU NZ OM PA PE PF
    PG PH PK PL PM PN PR PS PT PW PY QA RE RO RS RU RW SA SB SC SD SE SG SH SI SJ SK SL SM SN SO SR SS ST SV
    SX SY SZ TC TD TF TG TH TJ TK TL TM TN TO TR TT TV TW TZ UA UG UM US UY UZ VA VC VE VG VI VN VU WF WS XK
    YE YT ZA ZM ZW
"""
COUNTRIES = _ISO_3166.split()
"""The two-letter codes of ISO 3166-1, with the customary XK for Kosovo."""

_NAMES = {emoji: name for name, emoji in AVATARS.items()}
_IN_EMOJI = re.compile(r"[\u200d\U000e0020-\U000e007f\U0001f000-\U0001faff]")
"""The joiner, the tags of a flag, and emoji that are newer than this Python."""


def refuse_banned_avatar(avatar: str | None, banned: tuple[str, ...]) -> None:
    """Those of AVATARS are drawn as pictures, and so are always allowed."""
    if avatar and avatar not in AVATARS:
        refuse_banned(avatar, banned, "avatar")


def _avatar(text: str) -> str:
    """It need not be among AVATARS: a client draws what it knows, and falls back for the rest."""
    if not text or not all(map(_fits_an_avatar, text)):
        raise ValueError("an avatar is one word or an emoji, like fox")
    return _NAMES.get(text) or (text.lower() if text.lower() in AVATARS else text)


def _fits_an_avatar(character: str) -> bool:
    if character.isascii():
        return character.isalnum() or character in "_-"
    return character.isprintable() or bool(_IN_EMOJI.match(character))


def _country(text: str) -> str:
    if text.upper() not in COUNTRIES:
        raise ValueError("a country is its two-letter ISO code, like AR or GB")
    return text.upper()


Avatar = Annotated[str, Field(max_length=32, examples=["fox"]), TRIMMED, AfterValidator(_avatar)]
Country = Annotated[str, Field(max_length=32, examples=["AR"]), TRIMMED, AfterValidator(_country)]
Theme = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,32}$", description="Its names are the page's.")]
