"""Each NATS user may do all that its service needs, and nothing that would break a promise."""

import re

import httpx
import orjson
import pytest

from deploy.local.cluster import ROOT
from deploy.nats.users import CONFIG_FILE, SERVICES, USERS, config
from stakehall.log import Blobs
from stakehall.store.streams import Stream
from stakehall.store import layout
from stakehall.messages.base import Versioned
from stakehall.messages.names import partition_of
from stakehall.messages.records.commits import commit_subject
from stakehall_cli import hosting
from tests.support.cluster import as_auditor, linked
from tests.support.hall import ADMIN_TOKEN, eventually, play_out, start_match

_provoked = set()
"""The refusals that these tests have asked for, each a user and a subject."""


def test_the_config_is_what_the_table_of_rights_gives():
    assert CONFIG_FILE.read_text() == config(), "run: python -m deploy.nats.users"


def test_every_service_stream_bucket_and_notice_is_in_the_table_of_rights():
    source = "".join(file.read_text() for top in ("libs", "services") for file in (ROOT / top).rglob("*.py"))
    kinds = {
        r'\bBucket\([\w.]+, "(\w+)"': "hall.make.KV_{}",
        r'\bBlobs\([\w.]+, "(\w+)"': "hall.make.OBJ_{}",
        r'\bStream\(link, "(\w+)"': "hall.make.{}",
        r"class (\w+)\(Notice\)": "hall.notice.{}",
    }
    needed = {subject.format(name) for kind, subject in kinds.items() for name in re.findall(kind, source)}

    assert needed == {
        subject
        for rights in USERS.values()
        for subject in rights.publish
        if re.match("hall.(make|notice)", subject)
    }
    assert set(SERVICES) == set(hosting.SERVICES)


def _refusal_in(line):
    found = re.search(r'User "(\w+)", Subject "(.*?)"', line)
    return found and found.groups()


async def all_refused(cluster, user, subjects):
    """Waits until NATS has logged that it refused each."""
    expected = {(user, subject) for subject in subjects}
    _provoked.update(expected)
    await eventually(lambda: expected <= set(map(_refusal_in, cluster.violations())))


@pytest.mark.parametrize("user", [user for user in SERVICES if user != "table"])
async def test_no_service_but_the_table_can_read_a_match_stream(cluster, hall, user):
    match, _ = await hall.match("poker")
    stream, subject = f"MATCHES_{partition_of(match)}", commit_subject(match)
    copying = {"name": "KV_LEASES", "sources": [{"name": stream}]}
    questions = {
        f"STREAM.MSG.GET.{stream}": {"last_by_subj": subject},
        f"DIRECT.GET.{stream}": {"last_by_subj": subject},
        f"STREAM.SNAPSHOT.{stream}": {"deliver_subject": f"_INBOX.{user}.x"},
        f"CONSUMER.CREATE.{stream}": {"stream_name": stream, "config": {}},
        f"CONSUMER.CREATE.{stream}.x": {"stream_name": stream, "config": {"name": "x"}},
        f"CONSUMER.DURABLE.CREATE.{stream}.x": {"stream_name": stream, "config": {"durable_name": "x"}},
        f"CONSUMER.MSG.NEXT.{stream}.x": {},
        "STREAM.CREATE.COPY": {"name": "COPY", "mirror": {"name": stream}},
        "STREAM.CREATE.KV_ACCOUNTS": copying,
        "STREAM.UPDATE.KV_ACCOUNTS": copying,
        "STREAM.UPDATE.KV_LEASES": copying,
        "STREAM.RESTORE.KV_ACCOUNTS": {"config": copying},
    }
    heard = []
    async with linked(cluster, user) as link:
        inbox = link.new_inbox()
        link.listen(inbox, heard.append)
        for verb, question in questions.items():
            link.send(f"$JS.API.{verb}", orjson.dumps(question), inbox)
        overheard = (subject, "matches.>", "_INBOX.table.>", ">")
        for wanted in overheard:
            link.listen(wanted, heard.append)
        await all_refused(cluster, user, [*(f"$JS.API.{verb}" for verb in questions), *overheard])

    assert heard == []


async def test_a_consumer_on_its_own_bucket_cannot_be_turned_on_a_match_stream(cluster):
    async with linked(cluster, "gateway") as link:
        question = {"stream_name": "MATCHES_0", "config": {"name": "x"}}
        answer = await link.request(
            "$JS.API.CONSUMER.CREATE.KV_ACCOUNTS.x", orjson.dumps(question), timeout_s=60
        )

    assert "does not match" in orjson.loads(answer.data)["error"]["description"]


async def test_an_order_for_a_bucket_cannot_have_it_copy_a_match_stream(cluster):
    async with linked(cluster, "gateway") as link:
        bucket = Stream(link, "KV_ADMIN", "")
        order = {"storage": "file", "max_age": 10**18, "sources": [{"name": "MATCHES_0"}], "subjects": [">"]}

        async def updated():
            link.send("hall.make.KV_ADMIN", orjson.dumps(order))
            made = (await bucket.info())["config"]
            return made if made["max_age"] else None

        made = await eventually(updated)

    assert (made["subjects"], made.get("sources")) == (["$KV.ADMIN.>"], None)


@pytest.mark.parametrize("user", ["gateway", "auditor"])
async def test_neither_gateway_nor_auditor_can_write_the_ledger_or_a_match(cluster, hall, user):
    await hall.player()
    verbs = ("DELETE", "PURGE", "UPDATE", "MSG.DELETE")
    subjects = [
        "ledger",
        "matches.0.0-x",
        "stakes.match.0-x",
        *(f"$JS.API.STREAM.{verb}.LEDGER" for verb in verbs),
    ]
    if user == "auditor":
        subjects += ["stakes.account.x", "$KV.ACCOUNTS.x", "hall.call.table.0", "hall.make.KV_BANS"]
    async with linked(cluster, user) as link, linked(cluster, "auditor") as auditor:
        for subject in subjects:
            link.send(subject, b"forged")
        await all_refused(cluster, user, subjects)

        assert (await layout.ledger(auditor).last("ledger")).data.startswith(b'{"v":')


async def test_every_feature_works_and_nats_refuses_no_service_anything(cluster, hall):
    ann, bob = hall.client(), await hall.player()
    await ann.sign_up("ann-everywhere", "a long password")
    await ann.log_in("ann-everywhere", "a long password")
    match = await start_match([ann, bob], "tictactoe")
    await play_out(match, [ann, bob])
    table = await ann.open_table("tictactoe")
    await play_out((await ann.seat_bots(table.id)).match, [ann])
    live, ticket = (
        await start_match([ann, bob]),
        await ann.request("POST", "/v1/tickets", {"game": "chess", "stake": 0}),
    )
    why = {"reason": "a test"}
    for client, method, path, body in [
        (ann, "POST", f"/matches/{match}/chat", {"text": "well played"}),
        (ann, "POST", f"/matches/{match}/rematch", None),
        (ann, "PATCH", "/profile", {"country": "AR"}),
        (ann, "POST", "/rooms/MonteCarlo/moves", {"id": "1", "move": "sit 0 100"}),
        (bob, "POST", "/rooms/MonteCarlo/moves", {"id": "1", "move": "sit 1 100"}),
        (hall.admin, "PUT", "/admin/password", {"password": "a long password"}),
        (hall.admin, "POST", "/admin/tokens", {"password": "a long password"}),
        (hall.admin, "PUT", "/admin/standing-tables/corner", {"game": "chess", "stake": 0}),
        (hall.admin, "PATCH", "/admin/settings/hall", {"set": {"chat_length": 100}}),
        (hall.admin, "POST", f"/admin/matches/{live}/call-off", why),
        (hall.admin, "POST", f"/admin/matches/{match}/reverse", why),
        (hall.admin, "POST", "/admin/rooms/MonteCarlo/kicks", {"player": bob.username}),
        (hall.admin, "POST", f"/admin/accounts/{bob.username}/adjustments", {"id": "1", "chips": 5, **why}),
        (hall.admin, "POST", "/admin/bans", {"player": bob.username, "account_only": True, "minutes": 1}),
    ]:
        await client.request(method, f"/v1{path}", body)
    known = dict(
        match=match, table=table.id, ticket=ticket["id"], name=ann.username, game="chess", scope="hall"
    )
    await read_every_route(cluster, ann, known)
    await ann.log_out()
    for user, bucket in (("wallet", "WALLET"), ("matchmaking", "LOBBY")):
        await save_and_load(cluster, user, bucket)

    for command in (["audit"], ["backup", "--out", "hall.backup"]):
        done = await as_auditor(cluster, *command)
        assert done.returncode == 0, done.stdout + done.stderr
    assert [line for line in cluster.violations() if _refusal_in(line) not in _provoked] == []


async def read_every_route(cluster, player, known):
    async with httpx.AsyncClient(base_url=cluster.url, trust_env=False, timeout=60) as web:
        for route, methods in (await web.get("/openapi.json")).json()["paths"].items():
            path = re.sub(r"\{(\w+)\}", lambda part: known.get(part[1], "1"), route)
            headers = {"Authorization": f"Bearer {ADMIN_TOKEN if '/admin' in route else player.token}"}

            async def is_answered(path=path, headers=headers):
                return not (await web.get(path, headers=headers)).is_server_error

            if "get" in methods:
                await eventually(is_answered)


class Padded(Versioned):
    padding: str


async def save_and_load(cluster, user, bucket):
    """Twice, so that the first is purged; and large, so that reading it needs flow control."""
    async with linked(cluster, user) as link:
        blobs = Blobs(link, bucket, Padded)
        for saved in (Padded(padding="a"), Padded(padding="b" * 3_000_000)):
            while await blobs.load() != saved:
                blobs.save(saved)
                await blobs._saving
