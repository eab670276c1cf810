"""Upgrades three nodes that release 1.0.0 runs, as docs/upgrading.md says. `make test-upgrade` runs it."""

import json
import shutil

import pytest

from stakehall.store.journal import Journal
from stakehall_cli.hosting import SERVICES
from tests.support.migrated_hall import (
    assert_logins_and_bans_hold,
    assert_same_answers,
    end_live_matches,
)
from tests.support.old_hall import PACKED
from tests.upgrade.deployment import stop, url_of, visiting
from tests.upgrade.releases import ROOT, new_release, old_release

pytestmark = pytest.mark.timeout(900)


async def assert_three_copies(cluster):
    copies = {name: 1 + len(info.cluster.replicas or ()) for name, info in (await cluster.streams()).items()}
    assert set(copies.values()) == {3}, copies


async def test_the_steps_lose_nothing_and_can_be_taken_back(cluster):
    old, new = old_release(), new_release()
    await cluster.make_secrets(old)
    nodes, services = await cluster.start_nodes(old), cluster.serve(old, *SERVICES)
    filled = await cluster.python(
        old, ROOT / "tests/upgrade/fill.py", url_of(services[0]), paths=[PACKED.parent]
    )
    facts, passwords = json.loads(filled.stdout), cluster.secrets

    # 1. Stop the services, take a backup and an audit, and stop NATS.
    stop(services)
    await cluster.stakehall(old, "auditor", "backup", "--out", "before.backup")
    before = await cluster.audit(old)
    stop(nodes)

    # 2. Add the new secrets.
    await cluster.make_secrets(new)
    assert cluster.secrets.items() > passwords.items()

    # 3. Start the new NATS.
    nodes = await cluster.start_nodes(new)

    # 4. Migrate. It is not told how many copies to keep.
    assert "Migrated" in (await cluster.stakehall(new, "hall", "migrate")).stdout
    await assert_three_copies(cluster)

    # 5. Start the services, and check.
    services = cluster.serve(new, *SERVICES)
    async with visiting(services[0]) as hall:
        players = {name: hall.client(token) for name, token in facts["tokens"].items()}
        await assert_same_answers(facts, hall.url)
        after = await cluster.audit(new, "--checkpoint", before["checkpoint"])
        assert (after["extends_checkpoint"], after["repairs"]) == (True, [])
        assert (after["matches"], after["held"]) == (before["matches"], before["held"])
        await assert_logins_and_bans_hold(facts, hall, players)
        await end_live_matches(facts, hall, players)
    assert "All is well." in (await cluster.stakehall(new, "auditor", "status")).stdout
    assert not [line for node in nodes for line in node.log_file.open() if "Violation" in line]
    await assert_three_copies(cluster)

    await assert_repair_works(cluster, new, services, facts)

    # Going back: the old NATS on empty folders, and the old restore.
    stop(nodes)
    for node in nodes:
        shutil.rmtree(node.folder)
    await cluster.start_nodes(old)
    await cluster.stakehall(old, "hall", "restore", "before.backup", replicas=3)
    assert (await cluster.audit(old))["checkpoint"] == before["checkpoint"]
    async with visiting(*cluster.serve(old, "hall")) as hall:
        await assert_same_answers(facts, hall.url)


async def assert_repair_works(cluster, new, services, facts):
    """Every node loses a page of the ledger. It leaves no service running."""
    refused = await cluster.stakehall(new, "hall", "repair", check=False)
    assert "the hall is running" in refused.stderr
    async with visiting(services[0]) as hall:
        wallets = [await hall.client(facts["tokens"][name]).wallet() for name in ("Ada", "ben", "dan")]
    stop(services)
    async with cluster.connected() as connection:
        ledger = Journal(connection, "ledger").stream
        await ledger.erase(await ledger.end() - 1)

    repaired = await cluster.stakehall(new, "hall", "repair", "--copy", "before-repair.gz")

    assert "The store is repaired" in repaired.stdout
    await assert_three_copies(cluster)
    (whole,) = cluster.serve(new, "hall")
    async with visiting(whole) as hall:
        assert wallets == [
            await hall.client(facts["tokens"][name]).wallet() for name in ("Ada", "ben", "dan")
        ]
        match, (loser, winner) = await hall.match(stake=100)
        await loser.move(match, "resign")
        assert (await winner.wallet()).available == 1092
    stop([whole])
    assert (await cluster.audit(new))["repairs"]
