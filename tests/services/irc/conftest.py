import secrets

import pytest

from tests.support.irc import Ngircd, Scene


@pytest.fixture
def ngircd(tmp_path):
    with Ngircd(tmp_path) as server:
        yield server


@pytest.fixture
async def scene(ngircd, shared_hall, tmp_path):
    """A network and a channel of its own, on the shared hall."""
    scene = Scene(ngircd, shared_hall.url, tmp_path / "bridge", f"n{secrets.token_hex(4)}")
    yield scene
    await scene.close()
