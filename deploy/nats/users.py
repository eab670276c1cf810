"""What each NATS user may do. After a change here, `python -m deploy.nats.users` rewrites users.conf."""

import json
from dataclasses import dataclass
from pathlib import Path

from stakehall.format1.gate import GATE
from stakehall.messages.names import MAX_LOBBY_SHARDS, MAX_PARTITIONS
from stakehall.messages.records.pages import lobby_journal, table_journal
from stakehall.service.copies.keeper import REPORTS_SUBJECT, inspector_of
from stakehall.store.archive.listing import SEGMENTS
from stakehall.store.layout import GATEWAY_BUCKETS
from stakehall.store.streams import MAKERS, MISSING_SUBJECT

CONFIG_FILE = Path(__file__).with_name("users.conf")


@dataclass(frozen=True)
class Rights:
    publish: frozenset[str] = frozenset()
    subscribe: frozenset[str] = frozenset()

    def __or__(self, other: "Rights") -> "Rights":
        return Rights(self.publish | other.publish, self.subscribe | other.subscribe)


def sends(*subjects: str) -> Rights:
    return Rights(publish=frozenset(subjects))


def listens(*subjects: str) -> Rights:
    return Rights(subscribe=frozenset(subjects))


def calls(*addresses: str) -> Rights:
    return sends(*(f"stakehall.call.{address}" for address in addresses))


def serves(address: str) -> Rights:
    return listens(f"stakehall.call.{address}") | sends("stakehall.answer.>") | announces("NowServing")


def announces(*notices: str) -> Rights:
    return sends(*(f"stakehall.notice.{notice}" for notice in notices))


def hears(*notices: str) -> Rights:
    return listens(*(f"stakehall.notice.{notice}" for notice in notices))


def reads(*streams: str) -> Rights:
    verbs = (
        "STREAM.INFO.{}",
        "STREAM.MSG.GET.{}",
        "CONSUMER.CREATE.{}.*",
        "CONSUMER.MSG.NEXT.{}.*",
        "CONSUMER.DELETE.{}.*",
    )
    return sends(MISSING_SUBJECT, *(f"$JS.API.{verb.format(stream)}" for stream in streams for verb in verbs))


def stream_of(journal: str) -> str:
    return f"JOURNAL_{journal.upper().replace('.', '_')}"


def writes_journal(name: str) -> Rights:
    """And its mark, which is one key of a bucket that all journals share."""
    return reads(stream_of(name)) | sends(f"journal.{name}", f"$KV.MARKS.{name}")


def erases(registry: str) -> Rights:
    """The erasable parts of a registry's entries."""
    stream = f"ERASABLE_{registry.upper()}"
    return reads(stream) | sends(f"erasable.{registry}", f"$JS.API.STREAM.MSG.DELETE.{stream}")


def owns_bucket(name: str) -> Rights:
    return reads(f"KV_{name}") | sends(f"$KV.{name}.>")


def saves(bucket: str) -> Rights:
    """A projection, in the object store."""
    stream = f"OBJ_{bucket}"
    return reads(stream) | sends(
        f"$O.{bucket}.>",
        f"$JS.API.STREAM.PURGE.{stream}",
        f"$JS.API.CONSUMER.CREATE.{stream}",
        f"$JS.API.CONSUMER.CREATE.{stream}.>",
        f"$JS.FC.{stream}.>",
    )


def leases(service: str) -> Rights:
    return reads("KV_HOLDERS") | sends(f"$KV.HOLDERS.{service}.*") | announces("Alive") | hears("Alive")


def _all(*rights: Rights) -> Rights:
    return rights[0] | _all(*rights[1:]) if rights else Rights()


EVERY_SERVICE = _all(
    announces("Pulse"),
    hears("Pulse", "Appended"),
    reads("JOURNAL_SETTINGS", "KV_MARKS"),
    sends(f"$JS.API.STREAM.INFO.{GATE}"),
)
LOBBY_JOURNALS = tuple(map(lobby_journal, range(MAX_LOBBY_SHARDS)))
FOLLOWS_ESCROWS = calls("wallet") | hears("EscrowNews")
WATCHES_MATCHES = calls("table.*") | hears("PartitionTaken")

SERVICES = {
    "gateway": _all(
        WATCHES_MATCHES,
        calls("matchmaking.*", "wallet", "wallet.accounts", "history.*"),
        *map(writes_journal, ("accounts", "settings", "trail")),
        *map(erases, ("accounts", "trail")),
        saves("SAVED_ACCOUNTS"),
        *map(owns_bucket, GATEWAY_BUCKETS),
        reads("CHAT_LINES"),
        sends("said.*", "$JS.API.STREAM.MSG.DELETE.CHAT_LINES"),
        announces("Appended", "AddressChanged", "SocketsSeen", "PushSubscribers", "PlayersLooking"),
        hears(
            "Alive", "AddressChanged", "LobbyNews", "LobbyLoaded", "Expected", "TurnBegan", "PlayersLooking"
        ),
        hears("TournamentChanged"),
    ),
    "matchmaking": _all(
        leases("matchmaking"),
        FOLLOWS_ESCROWS,
        calls("table.*", "wallet.matches", "history.*"),
        serves("matchmaking.*"),
        calls("matchmaking.*"),
        *map(writes_journal, LOBBY_JOURNALS),
        saves("SAVED_LOBBY"),
        reads(SEGMENTS),
        announces("LobbyNews", "LobbyLoaded"),
        hears("SocketsSeen"),
        leases("tournaments"),
        writes_journal("tournaments"),
        saves("SAVED_TOURNAMENTS"),
        announces("TournamentChanged"),
    ),
    "wallet": _all(
        leases("wallet"),
        *map(serves, ("wallet", "wallet.matches", "wallet.accounts")),
        writes_journal("ledger"),
        saves("SAVED_LEDGER"),
        reads(SEGMENTS),
        announces("EscrowNews"),
        calls("history.*"),
    ),
    # It makes every stream, and so could copy any: to name those that it reads would hold nothing back.
    "table": _all(
        leases("table"),
        serves("table.*"),
        calls("wallet", "wallet.matches", "history.*"),
        reads("*"),
        sends("journal.table.*", "$KV.MARKS.table.*"),
        saves("SAVED_TABLE"),
        sends("$JS.API.STREAM.LIST", "$JS.API.STREAM.CREATE.*", "$JS.API.STREAM.UPDATE.*"),
        leases("copies"),
        listens(MISSING_SUBJECT),
        sends("$JS.API.STREAM.LEADER.STEPDOWN.*", "$JS.API.STREAM.PEER.EVACUATE.*"),
        announces("PartitionTaken", "Expected", "TurnBegan"),
        hears("PushSubscribers"),
    ),
    "clock": _all(leases("clock"), serves("clock"), FOLLOWS_ESCROWS, calls("table.*")),
    "history": _all(
        leases("history"),
        serves("history.*"),
        calls("wallet"),
        reads("JOURNAL_LEDGER", *map(stream_of, LOBBY_JOURNALS), SEGMENTS),
    ),
    "bots": _all(leases("bots"), FOLLOWS_ESCROWS, WATCHES_MATCHES),
}

_ARCHIVED = ("ledger", "tournaments", *LOBBY_JOURNALS, *map(table_journal, range(MAX_PARTITIONS)))

USERS = {
    **{name: rights | EVERY_SERVICE for name, rights in SERVICES.items()},
    # The calls at these two addresses are all questions.
    "auditor": _all(
        reads("*"), sends("$JS.API.STREAM.LIST"), calls("wallet", "clock"), hears("Alive", "Pulse")
    ),
    # It saves the cores' states too, so that a start needs no archived page.
    "archiver": _all(
        reads("*"),
        sends("$JS.API.STREAM.LIST", "segments.>"),
        sends(*(f"$JS.API.STREAM.PURGE.{stream_of(name)}" for name in _ARCHIVED)),
        *(saves(f"SAVED_{name}") for name in ("LEDGER", "LOBBY", "TOURNAMENTS", "TABLE")),
    ),
    # For `restore`, `migrate`, `repair` and `up --nats`. No service of a cluster is given its password.
    "hall": sends(">") | listens(">"),
}


def password_variable(user: str) -> str:
    return f"NATS_{user.upper()}_PASSWORD"


def config() -> str:
    users = "".join(
        _user(name, name, rights | listens(f"stakehall.answer.{name}.>") | hears("NowServing"))
        for name, rights in USERS.items()
    )
    inspectors = "".join(_user(inspector_of(name), name, sends(REPORTS_SUBJECT)) for name in MAKERS)
    return (
        "# Written by users.py: edit that.\n\n"
        f"authorization {{ users: [\n{users}] }}\n\n"
        f'accounts {{ "$SYS" {{ users: [\n{inspectors}] }} }}\n'
    )


def _user(name: str, password_of: str, rights: Rights) -> str:
    rights |= listens(f"_INBOX.{name}.>")
    lines = [f"user: {name}", f"password: ${password_variable(password_of)}", "permissions {"]
    for verb, subjects in (("publish", rights.publish), ("subscribe", rights.subscribe)):
        lines += [f"  {verb}: [", *(f"    {json.dumps(subject)}" for subject in sorted(subjects)), "  ]"]
    return "  {\n" + "".join(f"    {line}\n" for line in [*lines, "}"]) + "  }\n"


if __name__ == "__main__":
    CONFIG_FILE.write_text(config())
