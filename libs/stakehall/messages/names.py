"""How players and matches are named.

Every log and service knows a player by an id, and only the gateway by a name: `ann` signed up there, and
`ann@libera` came through a bridge. An id is `id.` and 16 hex digits, which no name can be; that of an account
from format 1 is the name that it had then. A bot account's begins `id.bot.`, so every service can tell.
A house bot's id and name are the same, like `bot:Ada`.
They end in its level unless that is normal, like `bot:Ada-hard`.
"""

import hashlib
import re
import zlib

from stakehall.engine.bot import FUNCTIONS, Level
from stakehall.engine.room import BOT_PREFIX as BOT_PREFIX

ID_PREFIX = "id."
BOT_ACCOUNT_PREFIX = ID_PREFIX + "bot."
BOT_MARK = " (bot)"
"""Follows a bot account's name where there is no field to say so."""
USERNAME = r"[A-Za-z0-9_-]{3,16}"
NETWORK = r"[a-z0-9._]{1,39}"
MAX_BRIDGED_NAME = 40
BRIDGED_NAME = rf"[A-Za-z0-9_.=~\[\]{{}}|^`-]{{1,{MAX_BRIDGED_NAME}}}"
MATCH_ID = re.compile(r"(0|[1-9][0-9]?)-[a-z0-9_-]{1,40}")
TOURNAMENT_ID = re.compile(r"t-[0-9a-f]{16}")
MIN_PARTITIONS = 8
MAX_PARTITIONS = 64
MAX_LOBBY_SHARDS = 16

_SHARDED_ID = re.compile(r"[0-9a-f]{16}-([1-9][0-9]?)")
_PROGRAM_PREFIXES = (BOT_PREFIX, BOT_ACCOUNT_PREFIX)
_UNSAFE = re.compile(rb"[^a-z0-9_-]")
_BLANKS = "\t\n\r \u00a0\u200b\u200e\u200f\u202f\u2060\u3000\ufeff"


def trimmed(name: str) -> str:
    """A typed or pasted name without the spaces and invisible marks around it."""
    return name.strip().strip(_BLANKS)


def is_bot(player: str) -> bool:
    return player.startswith(BOT_PREFIX)


def is_bot_account(player: str) -> bool:
    """Whether a member's program plays this account. The house's own bots have no account: see `is_bot`."""
    # Format 1 has any bridged name as an id.
    return player.startswith(BOT_ACCOUNT_PREFIX) and "@" not in player


def is_program(player: str) -> bool:
    """A house bot or a bot account."""
    return player.startswith(_PROGRAM_PREFIXES) and "@" not in player


def bot_id(name: str, level: Level) -> str:
    return BOT_PREFIX + (name if level == "normal" else f"{name}-{level}")


def level_of(bot: str) -> Level:
    return next((level for level in FUNCTIONS if bot.endswith(f"-{level}")), "normal")


def neutral_name(player: str) -> str:
    """For an id whose account is erased, lapsed or lost. No account can have a name with a dot and no @."""
    return f"former.{hashlib.sha256(player.encode()).hexdigest()[:6]}"


def token(text: str) -> str:
    """Any text as one token of a subject or a key. Letter case does not tell two apart."""
    return _UNSAFE.sub(lambda byte: b"=%02x" % byte[0][0], text.lower().encode()).decode()


def room_id(name: str) -> str:
    """The same in every hall, however many partitions it has. Letter case does not tell two rooms apart."""
    name = name.lower()
    return f"{zlib.crc32(name.encode()) % MIN_PARTITIONS}-room-{name}"


def is_room(match: str) -> bool:
    return match.partition("-")[2].startswith("room-")


def partition_of(match: str) -> int:
    return int(match.partition("-")[0])


def home_among(shards: int, key: str) -> int:
    """Spreads keys evenly. When shards are added, a key either stays where it is or moves to a new one."""
    home, digest = 0, int.from_bytes(hashlib.sha256(key.encode()).digest())
    for shard in range(1, shards):
        digest, draw = divmod(digest, shard + 1)
        home = home if draw else shard
    return home


def id_in_shard(digits: str, shard: int) -> str:
    """The id of a table or a ticket, from 16 hex digits."""
    return f"{digits}-{shard}" if shard else digits


def shard_of(table_or_ticket: str) -> int:
    """An id that names no shard of the lobby, like a standing table's, is the first one's."""
    named = _SHARDED_ID.fullmatch(table_or_ticket)
    return int(named[1]) if named else 0
