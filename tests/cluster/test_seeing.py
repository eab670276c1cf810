"""Metrics, logs and `stakehall status`."""

import json
import re

import httpx

from deploy.local.cluster import ROOT
from deploy.local.probes import metrics_of, replica_of
from stakehall_cli.hosting import SERVICES
from tests.support.cluster import as_auditor, linked, log_lines
from tests.support.hall import ADMIN_TOKEN, eventually, play_out, refusal_of
from tests.support.stored import commits_of

_ONLY_AFTER_TROUBLE = {"stakehall_append_failures_total", "stakehall_leases_lost_total"}


async def value(cluster, service, name, **labels):
    samples = await metrics_of(cluster.of(service)[0])
    return sum(each.value for each in samples if each.name == name and labels.items() <= each.labels.items())


async def test_metrics_follow_what_players_do(cluster, hall):
    watched = [
        ("gateway", "stakehall_call_seconds_count", {"call": "Move"}),
        ("gateway", "stakehall_refusals_total", {"code": "illegal_move"}),
        ("gateway", "stakehall_sockets", {}),
        ("table", "stakehall_append_seconds_count", {}),
        ("wallet", "stakehall_live_matches", {}),
        ("wallet", "stakehall_escrow_chips", {}),
    ]

    async def values():
        return [await value(cluster, service, name, **labels) for service, name, labels in watched]

    before = await values()
    match, ann = await hall.match_and_mover(stake=777)
    async with ann.live() as live:
        await refusal_of(live.move(match, "z"))
        await refusal_of(ann.move(match, "z"))
        await ann.move(match, (await ann.match(match)).legal[0])
        moves, refusals, _, appends, _, chips = (
            now - then for now, then in zip(await values(), before, strict=True)
        )
        assert await value(cluster, "gateway", "stakehall_sockets") >= 1

    assert moves >= 3
    assert refusals == 2
    assert appends >= 2
    assert chips > 777  # other tests' matches may have ended meanwhile
    assert await value(cluster, "wallet", "stakehall_live_matches") >= 1


async def test_every_metric_that_an_alert_or_a_panel_names_is_served_and_never_in_public(cluster, hall):
    match, ann = await hall.match_and_mover()
    await refusal_of(ann.move(match, "z"))
    files = ("prometheus/alerts.yml", "grafana/stakehall.json")
    named = {
        name
        for file in files
        for name in re.findall(r"(?<!:)\b(?:stakehall|process)_\w+", (ROOT / "deploy" / file).read_text())
    }

    async def are_served():
        samples = [sample for service in SERVICES for sample in await metrics_of(cluster.of(service)[0])]
        return named - {sample.name for sample in samples} <= _ONLY_AFTER_TROUBLE

    await eventually(are_served)
    async with httpx.AsyncClient(trust_env=False, timeout=60) as web:
        assert (await web.get(f"{cluster.url}/metrics")).status_code == 404


async def test_a_request_can_be_followed_from_the_gateway_to_its_match(cluster, hall):
    match, ann = await hall.match_and_mover()

    async def refused():
        async with httpx.AsyncClient(trust_env=False, timeout=60) as web:
            answer = await web.post(
                f"{cluster.url}/v1/matches/{match}/moves",
                json={"id": "1", "move": "z"},
                headers={"Authorization": f"Bearer {ann.token}"},
            )
        return answer.status_code == 409 and answer.headers["x-request-id"]

    request = await eventually(refused)

    (gateway,), (table,) = (
        [line for line in log_lines(cluster, name) if line.get("request") == request]
        for name in ("gateway", "table")
    )
    assert (gateway["route"], gateway["status"]) == ("/v1/matches/{match}/moves", 409)
    assert (table["match"], table["call"], table["code"]) == (match, "Move", "illegal_move")


async def test_no_log_holds_a_token_a_password_or_a_hidden_card_even_at_debug(cluster, hall):
    ann, password = hall.client(), "correct horse battery"
    await ann.sign_up("ann-in-secret", password)
    await refusal_of(hall.client().log_in("ann-in-secret", f"not {password}"))
    await refusal_of(hall.client().request("POST", "/v1/accounts", {"username": 5, "password": password}))
    await refusal_of(ann.request("GET", f"/v1/matches/{ann.token}", query={"token": ann.token}))
    match, players = await hall.match("uno")
    hand = (await players[0].match(match)).view["hand"]
    for card in hand:  # a refusal may name the card
        await refusal_of(players[0].move(match, f"play {card} nonsense"))
    await players[0].move(match, "resign")
    await play_out(match, players)
    async with linked(cluster, "auditor") as link:
        seed = (await commits_of(link, match))[0].input.seed

    logs = "".join(member.log_file.read_text() for member in cluster.members)
    secrets = [password, ann.token, players[0].token, ADMIN_TOKEN, seed, *cluster.secrets.values()]
    assert [secret for secret in secrets if secret in logs] == []
    about_match = json.dumps(
        [line for name in SERVICES for line in log_lines(cluster, name) if match in str(line)]
    )
    assert about_match.count("a call was refused") >= len(hand) > 0
    assert [card for card in hand if re.search(rf"\b{re.escape(card)}\b", about_match)] == []


async def test_status_names_every_replica_and_the_holder_of_every_partition(cluster, hall):
    await hall.match(stake=5)

    async def all_is_well():
        done = await as_auditor(cluster, "status", "--json")
        return done.returncode == 0 and json.loads(done.stdout)

    status = await eventually(all_is_well)

    table = await replica_of(cluster.of("table")[0])
    assert sorted(replica["service"] for replica in status["replicas"]) == sorted(SERVICES)
    assert set(status["partitions"]["table"]) == {table}
    (lag,) = (each["lag"] for each in status["replicas"] if each["service"] == "history")
    # History may have started before the second shard was made, and then follows it only once asked.
    assert set(lag) - {"JOURNAL_LOBBY_1"} == {"JOURNAL_LEDGER", "JOURNAL_LOBBY"}
    assert {(stream["copies"], stream["current_copies"]) for stream in status["streams"]} == {(3, 3)}
    assert status["storage_bytes"] > 0
    assert status["held"] >= 10
    assert status["overdue"] == []


def test_the_manual_explains_every_alert_and_a_rule_test_fires_each():
    alerts = re.findall(r"- alert: (\w+)", (ROOT / "deploy/prometheus/alerts.yml").read_text())
    manual = (ROOT / "docs/operating.md").read_text().partition("## Alerts")[2].partition("## ")[0]
    cases = (ROOT / "deploy/prometheus/alerts_test.yml").read_text()

    assert re.findall(r"^\| `(\w+)`", manual, re.MULTILINE) == alerts
    assert set(re.findall(r"- alertname: (\w+)", cases)) == set(alerts)
