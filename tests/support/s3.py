"""A bucket on a real S3 server: seaweedfs, on loopback. `make test-s3` fetches it."""

import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager, suppress

import pytest
from obstore.exceptions import BaseError
from obstore.store import S3Store

from deploy.local.member import HOST, free_port

PATIENCE_S = 90
_ACCESS_KEY, _SECRET_KEY = "tests", "a-secret-that-is-only-for-tests"


class S3Bucket:
    name = "stakehall"

    def __init__(self, process):
        self._process = process
        self._store = S3Store(self.name, client_options={"allow_http": True}, retry_config={"max_retries": 0})

    def wait_until_writable(self):
        """The server makes the bucket at an admin's first write."""
        deadline = time.monotonic() + PATIENCE_S
        while self._process.poll() is None and time.monotonic() < deadline:
            with suppress(BaseError, OSError):
                return self._store.put("probe", b"probe")
            time.sleep(0.1)
        raise AssertionError("seaweedfs did not start")

    async def replace(self, key, data):
        await (self._store.put_async(key, data) if data else self._store.delete_async(key))

    def stop(self):
        self._process.kill()
        self._process.wait()


@contextmanager
def s3_bucket(folder, monkeypatch):
    if not (program := shutil.which("weed")):
        pytest.skip("seaweedfs is not here; `make test-s3` fetches it")
    folder.mkdir()
    credentials = [{"accessKey": _ACCESS_KEY, "secretKey": _SECRET_KEY}]
    identity = {"name": "tests", "credentials": credentials, "actions": ["Admin", "Read", "Write", "List"]}
    (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
    ports = {
        f"{part}.port{kind}": free_port()
        for part in ("master", "volume", "filer", "s3")
        for kind in ("", ".grpc")
    }
    flags = {
        "dir": folder,
        "ip": HOST,
        "ip.bind": HOST,
        "master.peers": "none",
        "master.telemetry": "false",
        "master.volumeSizeLimitMB": 16,
        "volume.max": 30,
        "volume.minFreeSpace": 0,
        "s3.config": folder / "s3.json",
        "s3.port.iceberg": 0,
        **ports,
    }
    for name in [name for name in os.environ if name.startswith("AWS_") or name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    command = [program, "server", "-s3", *(f"-{flag}={value}" for flag, value in flags.items())]
    with (folder / "log").open("w") as log:
        process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
    try:
        monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://{HOST}:{ports['s3.port']}")
        monkeypatch.setenv("AWS_ACCESS_KEY_ID", _ACCESS_KEY)
        monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", _SECRET_KEY)
        (bucket := S3Bucket(process)).wait_until_writable()
        yield bucket
    finally:
        process.kill()
        process.wait()
