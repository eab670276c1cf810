"""The hall's key, from its first start to a restore, and what an auditor makes of what it signed."""

import asyncio
import gzip
import json
from contextlib import AsyncExitStack

import pytest

from stakehall.client import BadNote, Client, Unavailable
from stakehall.service.status import take_status
from stakehall.signing.notes import NoteSigner
from stakehall_gateway.signatures import NO_KEY, OTHER_KEY
from tests.support.hall import (
    HallProcess,
    Services,
    Visitors,
    eventually,
    refusal_of,
    services_on,
    stakehall,
    start_match,
)


async def test_receipts_and_the_trail_outlive_a_rename_an_erasure_and_a_restore(tmp_path):
    def run(*arguments):
        return asyncio.to_thread(stakehall, *arguments, cwd=tmp_path)

    with HallProcess(tmp_path / "first") as process:
        hall = Visitors(process.url)
        ann, bob = players = [hall.client(), await hall.player("bobby")]
        await ann.sign_up("annie", "a password")
        match = await start_match(players, stake=100, private=True)
        assert (await refusal_of(ann.receipt(match))).code == "match_in_play"
        await ann.move(match, "resign")
        receipt, proof = await ann.receipt(match), await ann.hall()
        assert "result won 1\n" in receipt
        assert "payouts 0 190\n" in receipt
        assert (await refusal_of(hall.spectator.receipt(match))).code == "not_found"
        assert await hall.spectator.receipt(match, key=(await ann.watch_link(match)).key) == receipt

        reset = await hall.admin.request("POST", "/v1/admin/accounts/annie/password")
        assert (await refusal_of(ann.wallet())).facts["cause"] == "password_reset"
        await ann.log_in("annie", reset["password"])
        await ann.request("PUT", "/v1/profile/password", {"current": reset["password"], "new": "another one"})
        assert (await ann.request("GET", "/v1/profile"))["password_reset_at"]
        await bob.move(later := await start_match(players), "resign")
        room = (await hall.admin.request("GET", "/v1/rooms"))["rooms"][0]["name"]
        observed = (await hall.admin.request("GET", f"/v1/admin/rooms/{room}"))["match"]
        await hall.admin.request("POST", "/v1/admin/bans", {"address": "203.0.113.7", "minutes": 1})
        await ann.rename("anna")
        await bob.erase()
        assert await ann.receipt(match) == receipt
        await hall.close()
        await run("export", "--data", process.data, "--out", "hall.jsonl")
        await run("backup", "--data", process.data, "--out", "hall.backup")

    secret, export = (process.data / "signing-key").read_text().strip(), (tmp_path / "hall.jsonl").read_text()
    assert str(NoteSigner.of_secret(secret).key) == proof.key
    files = [path for path in process.folder.rglob("*") if path.is_file()]
    assert [path.name for path in files if secret.encode() in path.read_bytes()] == ["signing-key"]
    assert secret.encode() in gzip.decompress((tmp_path / "hall.backup").read_bytes())
    assert [word for word in (secret, "203.0.113.7", "bobby", "annie") if word in export] == []

    (tmp_path / "kept.txt").write_text(receipt, "utf-16", newline="\r\n")
    (tmp_path / "forged.txt").write_text(receipt.replace("0 190", "190 0"))
    signed = ("--file", "hall.jsonl", "--receipt", "kept.txt", "--checkpoint", proof.signed_checkpoint)
    done = await run("audit", *signed)
    assert done.returncode == 0, done.stdout + done.stderr
    for line in (
        "Receipts    1 of 1 hold",
        f"Key         {proof.key}",
        "the key that the source names",
        "reset the password of anna",
        f"looked at the hidden cards of {observed}",
        f"match {later}: played by anna after a password reset",
    ):
        assert line in done.stdout
    done = await run("audit", *signed, "--receipt", "forged.txt", "--key", proof.key, "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["keys_from"]) == (1, "auditor")
    assert [each["holds"] for each in report["receipts"]] == [True, False]

    assert (await run("restore", "hall.backup", "--data", "second/data")).returncode == 0
    with HallProcess(tmp_path / "second") as restored:
        async with Client(restored.url) as client:
            await client.log_in("anna", "another one")
            assert await client.receipt(match) == receipt


async def test_a_gateway_with_another_key_signs_nothing_until_the_admin_adopts_it(nats_url, tmp_path):
    async with AsyncExitStack() as stack:
        services, hall = await stack.enter_async_context(services_on(nats_url, tmp_path))
        first, others = (await hall.spectator.hall()).key, []
        for key, fault in ("", NO_KEY), ("another key, which is just as long as the first", OTHER_KEY):
            other = Services(nats_url, tmp_path, signing_key=key)
            stack.push_async_callback(other.close)
            await other.start("gateway")
            await other.ready()
            others.append(Visitors(other.url))
            stack.push_async_callback(others[-1].close)
            with pytest.raises(Unavailable, match=fault):
                await others[-1].client(patience_s=0).hall()

        async def faults():
            problems = (await take_status(services.contexts["table"].connection, ())).problems
            return {problem.partition(": ")[2] for problem in problems} >= {NO_KEY, OTHER_KEY}

        await eventually(faults)
        adopted = await others[1].admin.request("POST", "/v1/admin/signing-key")
        assert first != adopted["key"] == (await others[1].spectator.hall()).key
        await eventually(lambda: services.contexts["gateway"].key_fault == OTHER_KEY)
        others[1].spectator.hall_key = first
        with pytest.raises(BadNote, match="another key"):
            await others[1].spectator.hall()
