"""Each NATS user may do all that its service needs, and nothing that would break a promise."""

import re

import httpx
import orjson
import pytest

from deploy.local.cluster import ROOT
from deploy.nats.users import CONFIG_FILE, SERVICES, USERS, config
from stakehall.messages.base import Head
from stakehall.messages.names import partition_of
from stakehall.messages.records.chat import CHAT_SUBJECT
from stakehall.messages.records.pages import LEDGER, LOBBY, TOURNAMENTS, table_journal
from stakehall.service.copies.keeper import REPORTS_SUBJECT, inspector_of
from stakehall.store import layout
from stakehall.store.journal import marks
from stakehall.store.projections import SavedProjection
from stakehall.store.streams import StoreError
from stakehall.transport.connection import Connection
from stakehall_cli import hosting
from tests.support.cluster import as_auditor, linked
from tests.support.hall import ADMIN_TOKEN, eventually, play_out, start_match

_provoked = set()
"""The refusals that these tests have asked for, each a user and a subject."""


def test_the_config_is_what_the_table_of_rights_gives():
    assert CONFIG_FILE.read_text() == config(), "run: python -m deploy.nats.users"


def test_every_service_and_notice_is_in_the_table_of_rights():
    source = "".join(file.read_text() for top in ("libs", "services") for file in (ROOT / top).rglob("*.py"))
    sent = " ".join(subject for rights in USERS.values() for subject in rights.publish)

    assert set(re.findall(r"class (\w+)\(Notice\)", source)) == set(re.findall(r"\.notice\.(\w+)", sent))
    assert set(SERVICES) == set(hosting.SERVICES)


async def test_nobody_gets_in_without_a_password(cluster):
    async with (stranger := Connection(cluster.nats.split(","), "stranger")).running():
        await eventually(lambda: "Authorization Violation" in stranger._last_error)
        assert not stranger.connected


async def test_the_inspector_may_ask_only_what_the_nodes_hold(cluster):
    async with (inspector := cluster.connection("table").twin(name=inspector_of("table"))).running():
        await inspector.ready(60)
        assert "data" in orjson.loads((await inspector.client.request(REPORTS_SUBJECT, b"{}", 60)).data)
        for subject in (orders := ["$JS.API.SERVER.REMOVE", "$SYS.REQ.SERVER.PING.CONNZ"]):
            inspector.post(subject, b"{}")
        await all_refused(cluster, inspector.name, orders)


def _refusal_in(line):
    found = re.search(r'user:(\w+)" - .* Violation - Subject "(.*?)"', line)
    return found and found.groups()


async def all_refused(cluster, user, subjects):
    """Waits until NATS has logged that it refused each."""
    expected = {(user, subject) for subject in subjects}
    _provoked.update(expected)
    await eventually(lambda: expected <= set(map(_refusal_in, cluster.violations())))


@pytest.mark.parametrize("user", [user for user in SERVICES if user != "table"])
async def test_no_service_but_the_table_can_read_a_tables_journal(cluster, hall, user):
    match, _ = await hall.match("poker")
    stream, subject = f"JOURNAL_TABLE_{partition_of(match)}", f"journal.table.{partition_of(match)}"
    copying = {"name": "KV_HOLDERS", "sources": [{"name": stream}]}
    questions = {
        f"STREAM.MSG.GET.{stream}": {"last_by_subj": subject},
        f"DIRECT.GET.{stream}": {"last_by_subj": subject},
        f"STREAM.SNAPSHOT.{stream}": {"deliver_subject": f"_INBOX.{user}.x"},
        f"CONSUMER.CREATE.{stream}": {"stream_name": stream, "config": {}},
        f"CONSUMER.CREATE.{stream}.x": {"stream_name": stream, "config": {"name": "x"}},
        f"CONSUMER.DURABLE.CREATE.{stream}.x": {"stream_name": stream, "config": {"durable_name": "x"}},
        f"CONSUMER.MSG.NEXT.{stream}.x": {},
        "STREAM.MSG.GET.OBJ_SAVED_TABLE": {"seq": 1},
        "STREAM.CREATE.COPY": {"name": "COPY", "mirror": {"name": stream}},
        "STREAM.UPDATE.KV_HOLDERS": copying,
        "STREAM.RESTORE.KV_HOLDERS": {"config": copying},
    }
    heard = []
    async with linked(cluster, user) as link:
        link.listen(inbox := link.client.new_inbox(), heard.append)
        for verb, question in questions.items():
            link.post(f"$JS.API.{verb}", orjson.dumps(question), inbox)
        overheard = (subject, "journal.>", "_INBOX.table.>", "stakehall.answer.>", ">")
        for wanted in overheard:
            link.listen(wanted, heard.append)
        await all_refused(cluster, user, [*(f"$JS.API.{verb}" for verb in questions), *overheard])

    assert heard == []


async def test_the_gateway_has_the_rights_to_erase_an_account_and_its_chat(cluster, hall):
    match, (ann, bob) = await hall.match(stake=0)
    await ann.say(match, "goodbye")

    await ann.erase()

    async with linked(cluster, "auditor") as link:
        assert not await layout.chat(link).last(CHAT_SUBJECT + match)
    assert (await bob.move(match, "resign")).players[0].startswith("former.")


async def test_a_consumer_on_its_own_stream_cannot_be_turned_on_a_tables_journal(cluster):
    async with linked(cluster, "gateway") as link:
        question = {"stream_name": "JOURNAL_TABLE_0", "config": {"name": "x"}}
        answer = await link.client.request("$JS.API.CONSUMER.CREATE.CHAT_LINES.x", orjson.dumps(question), 60)

    assert "does not match" in orjson.loads(answer.data)["error"]["description"]


@pytest.mark.parametrize("user", [*SERVICES, "auditor"])
async def test_a_user_writes_only_its_own_journals_and_marks_and_makes_only_its_own_requests(cluster, user):
    writers = {LEDGER: "wallet", LOBBY: "matchmaking", TOURNAMENTS: "matchmaking", table_journal(0): "table"}
    writers |= dict.fromkeys(("accounts", "settings", "trail"), "gateway")
    subjects = [
        prefix + journal
        for journal, writer in writers.items()
        for prefix in ("journal.", "$KV.MARKS.")
        if writer != user
    ]
    subjects += [f"$JS.API.STREAM.{verb}.JOURNAL_LEDGER" for verb in ("DELETE", "PURGE", "MSG.DELETE")]
    if user not in ("table", "matchmaking"):
        subjects.append("stakehall.call.wallet.matches")
    if user != "gateway":
        subjects.append("stakehall.call.wallet.accounts")
    if user not in ("gateway", "table", "auditor"):
        subjects.append("$JS.API.STREAM.MSG.GET.ERASABLE_ACCOUNTS")
    async with linked(cluster, user) as link:
        for subject in subjects:
            link.post(subject, b"forged")
        await all_refused(cluster, user, subjects)


async def test_a_write_to_one_mark_cannot_clear_the_others(cluster):
    async with linked(cluster, "wallet") as link:
        with pytest.raises(StoreError, match="rollup not permitted"):
            await marks(link).stream.append("$KV.MARKS.ledger", b"", {"Nats-Rollup": "all"})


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
    for user, journal in (("wallet", LEDGER), ("matchmaking", LOBBY), ("table", table_journal(0))):
        await save_and_load(cluster, user, journal)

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


async def save_and_load(cluster, user, journal):
    """Twice, so that the first is purged; and large, so that reading it needs flow control."""
    async with linked(cluster, user) as link:
        saved = SavedProjection(link, journal)
        for state in (b"a", b"b" * 3_000_000):
            while await saved.load() != (Head(1, "none"), state):
                await saved.save(Head(1, "none"), state)
