"""A data folder with an awkward name, and the real nats-server."""

import pytest

from stakehall.local import DataFolder
from tests.support.nats import nats_program


@pytest.fixture(scope="session")
def program():
    return nats_program()


@pytest.fixture
def folder(tmp_path):
    return DataFolder(tmp_path / """ann's "hall" $HOME [1] é""")
