"""TLS and credentials files, against real servers."""

import base64
import json
import os
import subprocess
from contextlib import contextmanager

import nkeys
import pytest

from deploy.local.cluster import Cluster
from deploy.local.member import HOST, Member, free_port
from stakehall.config import ConfigError
from stakehall.settings import load_settings
from stakehall.store.journal import Journal
from stakehall_cli.hosting import SERVICES, connect
from tests.support.hall import PATIENCE_S, eventually, refusal_of, variables
from tests.support.nats import nats_program


def link_as(user, **settings):
    return connect(load_settings({}, variables(**settings)), user)


async def can_store(link):
    async with link.running():
        stream = Journal(link, "table.0").stream
        await stream.ensure()
        return await eventually(stream.info)


async def complaint(link, containing):
    async def has_it():
        return containing in (await refusal_of(link.ready(0.05))).detail

    async with link.running():
        return await eventually(has_it, PATIENCE_S)


def certificate(folder, name):
    """Self-signed, so it is its own authority."""
    cert, key = folder / f"{name}.pem", folder / f"{name}.key"
    words = f"req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name}"
    words += f" -addext subjectAltName=IP:{HOST}"
    subprocess.run(["openssl", *words.split(), "-out", cert, "-keyout", key], check=True, capture_output=True)
    return cert, key


@contextmanager
def server(folder, config):
    port = free_port()
    (folder / "nats.conf").write_text(f'listen: "{HOST}:{port}"\njetstream {{ store_dir: "." }}\n{config}')
    node = Member("nats", "nats", [nats_program(), "-c", folder / "nats.conf"], {}, folder / "nats")
    node.start()
    try:
        yield f"nats://{HOST}:{port}"
    finally:
        node.process.terminate()
        node.wait()


async def test_three_nodes_speak_tls_to_one_another_and_to_a_service_that_trusts_them(tmp_path):
    (cert, key), (stranger, _) = certificate(tmp_path, "nats"), certificate(tmp_path, "stranger")
    with Cluster(tmp_path / "cluster", scale=dict.fromkeys(SERVICES, 0)) as cluster:
        for node in cluster.of("nats"):
            node.command[-1] = node.command[-1].replace("nats.conf", "tls.conf")
            node.environment |= {"NATS_CERT": f'"{cert}"', "NATS_KEY": f'"{key}"', "NATS_CA": f'"{cert}"'}
            node.start()
        settings = dict(nats=cluster.nats, replicas=3, nats_password=cluster.secrets["NATS_TABLE_PASSWORD"])

        info = await can_store(link_as("table", nats_ca=cert, **settings))

        assert len(info.cluster.replicas) == 2
        assert await complaint(link_as("table", nats_ca=stranger, **settings), "CERTIFICATE_VERIFY_FAILED")
        assert await complaint(link_as("wallet", nats_ca=cert, **settings), "Authorization Violation")


async def test_a_server_that_asks_for_a_certificate_gets_one(tmp_path):
    (cert, key), (own_cert, own_key) = certificate(tmp_path, "nats"), certificate(tmp_path, "table")
    with server(
        tmp_path, f'tls {{ cert_file: "{cert}", key_file: "{key}", ca_file: "{own_cert}", verify: true }}'
    ) as url:
        assert await can_store(link_as("table", nats=url, nats_ca=cert, nats_cert=own_cert, nats_key=own_key))


async def test_a_service_told_to_use_tls_will_not_talk_without_it(tmp_path):
    with server(tmp_path, "") as url:
        assert await complaint(link_as("table", nats=url, nats_ca=certificate(tmp_path, "nats")[0]), "secure")


def key_pair(prefix):
    return nkeys.from_seed(nkeys.encode_seed(os.urandom(32), prefix))


def jwt(issuer, subject, **claims):
    def encoded(data):
        return base64.urlsafe_b64encode(data).rstrip(b"=")

    header = {"typ": "JWT", "alg": "ed25519-nkey"}
    body = {
        "iss": issuer.public_key.decode(),
        "sub": subject.public_key.decode(),
        "nats": {"version": 2, **claims},
    }
    signed = b".".join(encoded(json.dumps(part).encode()) for part in (header, body))
    return (signed + b"." + encoded(issuer.sign(signed))).decode()


async def test_a_credentials_file_gets_a_service_into_a_server_that_wants_one(tmp_path):
    operator, user = key_pair(nkeys.PREFIX_BYTE_OPERATOR), key_pair(nkeys.PREFIX_BYTE_USER)
    system, account = key_pair(nkeys.PREFIX_BYTE_ACCOUNT), key_pair(nkeys.PREFIX_BYTE_ACCOUNT)
    unlimited = dict.fromkeys(("subs", "data", "payload"), -1)
    limits = unlimited | dict.fromkeys(("conn", "disk_storage", "streams", "consumer"), -1)
    config = f"""
        operator: "{jwt(operator, operator, type="operator")}"
        system_account: {system.public_key.decode()}
        resolver: MEMORY
        resolver_preload {{
            {system.public_key.decode()}: "{jwt(operator, system, type="account")}"
            {account.public_key.decode()}: "{jwt(operator, account, type="account", limits=limits)}"
        }}
    """
    parts = {
        "NATS USER JWT": jwt(account, user, type="user", **unlimited),
        "USER NKEY SEED": user.seed.decode(),
    }
    file = tmp_path / "table.creds"
    file.write_text(
        "".join(f"-----BEGIN {name}-----\n{text}\n------END {name}------\n" for name, text in parts.items())
    )

    with server(tmp_path, config) as url:
        assert await can_store(link_as("table", nats=url, nats_credentials=file))
        assert await complaint(link_as("table", nats=url), "Authorization Violation")


@pytest.mark.parametrize("setting", ["nats_credentials", "nats_ca", "nats_cert"])
@pytest.mark.parametrize("name", ["missing", "nonsense"])
async def test_a_file_that_cannot_work_is_refused_at_once_by_its_setting(tmp_path, setting, name):
    (tmp_path / "nonsense").write_text("not that")

    with pytest.raises(ConfigError, match=f"{setting}: .*{name}"):
        link_as("table", nats=f"nats://{HOST}:1", **{setting: tmp_path / name})
