"""What each NATS user may do. After a change here, `python -m deploy.nats.users` rewrites users.conf."""

import json
from dataclasses import dataclass
from pathlib import Path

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
    return sends(*(f"hall.call.{address}" for address in addresses))


def serves(address: str) -> Rights:
    return listens(f"hall.call.{address}") | sends("hall.answer.>") | announces("NowServing")


def announces(*notices: str) -> Rights:
    return sends(*(f"hall.notice.{notice}" for notice in notices))


def hears(*notices: str) -> Rights:
    return listens(*(f"hall.notice.{notice}" for notice in notices))


def reads(*streams: str) -> Rights:
    verbs = (
        "STREAM.INFO.{}",
        "STREAM.MSG.GET.{}",
        "CONSUMER.CREATE.{}.*",
        "CONSUMER.MSG.NEXT.{}.*",
        "CONSUMER.DELETE.{}.*",
    )
    return sends(*(f"$JS.API.{verb.format(stream)}" for stream in streams for verb in verbs))


def owns(stream: str, subjects: str) -> Rights:
    return reads(stream) | sends(subjects, f"hall.make.{stream}")


def owns_buckets(*buckets: str) -> Rights:
    return _all(*(owns(f"KV_{bucket}", f"$KV.{bucket}.>") for bucket in buckets))


def saves(bucket: str) -> Rights:
    """A projection, in the object store."""
    stream = f"OBJ_{bucket}"
    return owns(stream, f"$O.{bucket}.>") | sends(
        f"$JS.API.STREAM.PURGE.{stream}",
        f"$JS.API.CONSUMER.CREATE.{stream}",
        f"$JS.API.CONSUMER.CREATE.{stream}.>",
        f"$JS.FC.{stream}.>",
    )


def leases(service: str) -> Rights:
    return owns("KV_LEASES", f"$KV.LEASES.{service}.*") | announces("Alive") | hears("Alive")


def _all(*rights: Rights) -> Rights:
    return rights[0] | _all(*rights[1:]) if rights else Rights()


EVERY_SERVICE = announces("Pulse") | reads("KV_SETTINGS")
FOLLOWS_ESCROWS = calls("wallet") | reads("LEDGER")
WATCHES_MATCHES = calls("table.*") | listens("hall.view.*") | hears("PartitionTaken")

SERVICES = {
    "gateway": _all(
        WATCHES_MATCHES,
        calls("matchmaking", "wallet", "history"),
        owns_buckets("ACCOUNTS", "NAMES", "LOGINS", "FAILED_LOGINS", "ORIGINS", "ADDRESSES", "BANS"),
        owns_buckets("ADMIN", "ADMIN_LOGINS", "SETTINGS"),
        owns("CHAT", "chat.*"),
        owns("TRAIL", "trail"),
        reads("STAKES"),
        sends("stakes.account.*", "stakes.adjustment.*", "stakes.reversal.*"),
        announces("LoginsChanged", "AddressChanged", "SocketsSeen"),
        hears("Alive", "LoginsChanged", "AddressChanged", "LobbyNews", "LobbyLoaded", "Expected"),
    ),
    "matchmaking": _all(
        leases("matchmaking"),
        serves("matchmaking"),
        FOLLOWS_ESCROWS,
        calls("table.*", "history"),
        owns("LOBBY", "lobby.*"),
        owns("TICKETS", "tickets"),
        owns_buckets("STANDING"),
        saves("LOBBY"),
        saves("ATTENDANCE"),
        reads("STAKES"),
        sends("stakes.match.*"),
        announces("LobbyNews", "LobbyLoaded"),
        hears("SocketsSeen"),
    ),
    "wallet": _all(
        leases("wallet"),
        serves("wallet"),
        owns("LEDGER", "ledger"),
        saves("WALLET"),
        reads("STAKES"),
        sends("hall.make.STAKES"),
    ),
    # It makes every stream, and so could copy any: to name those that it reads would hold nothing back.
    "table": _all(
        leases("table"),
        serves("table.*"),
        calls("wallet"),
        reads("*"),
        owns_buckets("HANDS", "KICKS"),
        listens("hall.make.*"),
        sends("$JS.API.STREAM.NAMES", "$JS.API.STREAM.CREATE.*", "$JS.API.STREAM.UPDATE.*"),
        sends("matches.*.*", "stakes.match.*", "hall.view.*"),
        announces("DueSooner", "PartitionTaken", "Expected"),
    ),
    "clock": _all(leases("clock"), FOLLOWS_ESCROWS, calls("table.*"), hears("DueSooner", "PartitionTaken")),
    "history": _all(leases("history"), serves("history"), calls("wallet"), reads("LEDGER")),
    "bots": _all(leases("bots"), FOLLOWS_ESCROWS, WATCHES_MATCHES),
}

USERS = {
    **{name: rights | EVERY_SERVICE for name, rights in SERVICES.items()},
    # Every call that the wallet takes is a question.
    "auditor": _all(reads("*"), sends("$JS.API.STREAM.NAMES"), calls("wallet"), hears("Alive", "Pulse")),
    # For `stakehall restore` and `stakehall up --nats`. No service of a cluster is given its password.
    "hall": sends(">") | listens(">"),
}


def password_variable(user: str) -> str:
    return f"NATS_{user.upper()}_PASSWORD"


def config() -> str:
    users = "".join(_user(name, rights) for name, rights in USERS.items())
    return "# Written by users.py: edit that.\n\nauthorization { users: [\n" + users + "] }\n"


def _user(name: str, rights: Rights) -> str:
    rights |= listens(f"_INBOX.{name}.>", f"hall.answer.{name}.>") | hears("NowServing")
    lines = [f"user: {name}", f"password: ${password_variable(name)}", "permissions {"]
    for verb, subjects in (("publish", rights.publish), ("subscribe", rights.subscribe)):
        lines += [f"  {verb}: [", *(f"    {json.dumps(subject)}" for subject in sorted(subjects)), "  ]"]
    return "  {\n" + "".join(f"    {line}\n" for line in [*lines, "}"]) + "  }\n"


if __name__ == "__main__":
    CONFIG_FILE.write_text(config())
