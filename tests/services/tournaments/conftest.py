import pytest

from tests.support.tournaments import Club


@pytest.fixture
def club(virtual_hall):
    return Club(virtual_hall)
