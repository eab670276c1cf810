"""Finding and fetching nats-server. Both sources are stood up on loopback, and serve a stand-in script."""

import hashlib
import io
import os
import shutil
import subprocess
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from stakehall.local import LocalError, debian, find_nats_server, release

SYSTEM_PATH = os.environ["PATH"]
needs_apt = pytest.mark.skipif(
    not all(map(shutil.which, ("apt-get", "dpkg-deb", "gpg"))), reason="needs apt and gpg"
)


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def site(tmp_path, monkeypatch):
    """A machine with no nats-server and no apt, whose only release site is this folder. Gives its URL."""
    (tmp_path / "site").mkdir()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietFiles, directory=tmp_path / "site")) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(release, "RELEASES_URL", url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("PATH", str(tmp_path / "bin"))
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "my cache"))
        monkeypatch.delenv("STAKEHALL_NATS_SERVER", raising=False)
        yield url
        server.shutdown()


def script(version):
    return f"#!/bin/sh\necho 'nats-server: v{version}'\n"


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def install(folder, version):
    program = write(folder / "nats-server", script(version))
    program.chmod(0o755)
    return program


def publish_release(tmp_path):
    build, body = release.build_name(), script("2.15.1").encode()
    archive = write(tmp_path / "site" / release.VERSION / f"{build}.tar.gz", "")
    with tarfile.open(archive, "w:gz") as tar:
        member = tarfile.TarInfo(f"{build}/nats-server")
        member.size = len(body)
        tar.addfile(member, io.BytesIO(body))
    digest = hashlib.sha256(archive.read_bytes()).hexdigest()
    write(archive.with_name("SHA256SUMS"), f"{'0' * 64}  {build}.zip\n{digest}  {archive.name}\n")
    return archive


def test_an_argument_beats_the_variable_which_beats_the_path(tmp_path, monkeypatch):
    argument, variable, on_path = (install(tmp_path / name, "2.15.0") for name in ("a", "v", "bin"))
    assert find_nats_server() == on_path
    monkeypatch.setenv("STAKEHALL_NATS_SERVER", str(variable))
    assert find_nats_server() == variable
    assert find_nats_server(argument) == argument


@pytest.mark.parametrize(
    ("version", "cause"),
    [
        ("2.14.9", "is version 2.14.9"),
        ("2.9.99", "is version"),
        ("?", "does not answer"),
        (None, "No such"),
    ],
)
def test_a_bad_configured_program_is_an_error_and_not_skipped(tmp_path, version, cause):
    install(tmp_path / "bin", "2.15.1")
    configured = install(tmp_path / "mine", version) if version else tmp_path / "missing"
    with pytest.raises(LocalError, match=f"{cause}.*install nats-server 2.15 or later"):
        find_nats_server(configured)


def test_an_old_program_on_the_path_is_passed_over(tmp_path, monkeypatch):
    old, new = install(tmp_path / "old", "2.10.27"), install(tmp_path / "new", "2.16.0-RC.1")
    monkeypatch.setenv("PATH", f"{old.parent}:{new.parent}")
    assert find_nats_server() == new


def test_callers_at_once_fetch_the_release_once(tmp_path, capsys):
    publish_release(tmp_path)
    with ThreadPoolExecutor(4) as pool:
        (program,) = set(pool.map(lambda _: find_nats_server(), range(4)))
    assert program.is_relative_to(tmp_path / "my cache")
    assert program.read_text() == script("2.15.1")
    assert list(program.parent.iterdir()) == [program]
    assert capsys.readouterr() == ("", f"Fetching nats-server, once, into {program.parent}\n")


@pytest.mark.parametrize("cached", ["", script("2.10.27")], ids=["damaged", "old"])
def test_a_copy_in_the_cache_that_will_not_do_is_replaced(tmp_path, cached):
    publish_release(tmp_path)
    find_nats_server().write_text(cached)
    assert find_nats_server().read_text() == script("2.15.1")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda archive: archive.write_bytes(archive.read_bytes() + b"\0"), "does not match its SHA-256"),
        (lambda archive: archive.with_name("SHA256SUMS").write_text(""), "does not list"),
        (lambda archive: archive.unlink(), "answered 404"),
    ],
)
def test_a_bad_release_leaves_nothing_in_the_cache(tmp_path, spoil, cause):
    spoil(publish_release(tmp_path))
    with pytest.raises(LocalError, match=f"not Debian.*{cause}.*STAKEHALL_NATS_SERVER"):
        find_nats_server()
    assert not list((tmp_path / "my cache").glob("stakehall/*/*"))


def test_an_oversized_download_is_cut_off(tmp_path, monkeypatch):
    publish_release(tmp_path)
    monkeypatch.setattr(release, "MAX_DOWNLOAD_BYTES", 10)
    with pytest.raises(LocalError, match="larger than 10 bytes"):
        find_nats_server()


def test_each_platform_asks_for_its_own_build(monkeypatch):
    monkeypatch.setattr("platform.system", lambda: "Darwin")
    monkeypatch.setattr("platform.machine", lambda: "arm64")
    assert release.build_name() == "nats-server-v2.15.1-darwin-arm64"
    monkeypatch.setattr("platform.machine", lambda: "ppc")
    with pytest.raises(LocalError, match="no build is known for Darwin on ppc"):
        release.build_name()


@pytest.fixture
def suite(tmp_path, site, monkeypatch):
    """A signed archive with only sid in it, and a real apt whose one source is that archive's bookworm."""
    monkeypatch.setenv("PATH", SYSTEM_PATH)
    run = partial(subprocess.check_output, stderr=subprocess.DEVNULL)
    control = "Package: nats-server\nVersion: 2.15.1-1\nArchitecture: all\n"
    write(
        tmp_path / "deb/DEBIAN/control", control + "Maintainer: none\nDescription: stand-in\n"
    ).parent.chmod(0o755)
    install(tmp_path / "deb/usr/sbin", "2.15.1")
    run(["dpkg-deb", "--build", tmp_path / "deb", tmp_path / "site/nats.deb"])
    deb = (tmp_path / "site/nats.deb").read_bytes()
    index = f"{control}Filename: nats.deb\nSize: {len(deb)}\nSHA256: {hashlib.sha256(deb).hexdigest()}\n"
    suite = tmp_path / "site/dists/sid"
    write(suite / "main/binary-all/Packages", index)
    listing = f"{hashlib.sha256(index.encode()).hexdigest()} {len(index)} main/binary-all/Packages"
    head = "Codename: sid\nDate: Wed, 01 Jan 2025 00:00:00 UTC\nComponents: main\nArchitectures: all"
    write(suite / "Release", f"{head}\nSHA256:\n {listing}\n")

    (tmp_path / "g").mkdir(mode=0o700)
    gpg = ["gpg", "--homedir", tmp_path / "g", "--batch", "--passphrase", ""]
    run([*gpg, "--quick-generate-key", "test archive", "ed25519"])
    run([*gpg, "--output", suite / "InRelease", "--clearsign", suite / "Release"])
    run([*gpg, "--output", tmp_path / "keys.gpg", "--export"])
    run(["gpgconf", "--homedir", tmp_path / "g", "--kill", "gpg-agent"])
    monkeypatch.setattr(debian, "KEYRING", tmp_path / "keys.gpg")

    write(
        tmp_path / "etc/sources.list",
        f"deb {site}/updates bookworm-security main\ndeb {site} bookworm main\n",
    )
    settings = f"""
        Dir::Etc "{tmp_path}/etc";
        APT::Sandbox::User "root";
        APT::Update::Post-Invoke {{ "touch {tmp_path}/hook-ran"; }};
    """
    monkeypatch.setenv("APT_CONFIG", str(write(tmp_path / "apt.conf", settings)))
    return suite


@needs_apt
@pytest.mark.usefixtures("suite")
def test_debians_package_comes_from_the_machines_mirror_and_runs_no_hook(tmp_path):
    debian.fetch("sid", tmp_path / "fetched")
    assert (tmp_path / "fetched").read_text() == script("2.15.1")
    assert not (tmp_path / "hook-ran").exists()


@needs_apt
@pytest.mark.usefixtures("suite")
def test_a_later_suite_is_tried_when_the_first_has_left_the_mirror(tmp_path, monkeypatch):
    monkeypatch.setattr("os.get_exec_path", lambda env=None: ["/usr/bin", "/bin"] if env else [])
    assert find_nats_server().read_text() == script("2.15.1")


@needs_apt
def test_an_unsigned_mirror_is_refused(tmp_path, suite):
    (suite / "InRelease").unlink()
    with pytest.raises(LocalError, match="is not signed"):
        debian.fetch("sid", tmp_path / "fetched")
    assert not (tmp_path / "fetched").exists()
