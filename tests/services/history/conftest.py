import pytest

from tests.support.ledger import History, Ledger


@pytest.fixture
def ledger():
    return Ledger()


@pytest.fixture
def history(ledger, tmp_path):
    history = History(ledger, tmp_path / "history")
    yield history
    history.database.close()
