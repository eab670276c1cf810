"""The data folder is private, and says what is wrong with a path."""

import os
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from stakehall.local import DataFolder, LocalError


def test_naming_a_folder_creates_nothing(folder):
    assert not folder.has_data
    assert not folder.path.exists()


def test_the_admin_token_is_made_once_and_kept_private(folder):
    with ThreadPoolExecutor(8) as pool:
        (token,) = set(pool.map(lambda _: DataFolder(folder.path).admin_token(), range(8)))
    assert len(token) == 64
    assert folder.admin_token_file.read_text() == token + "\n"
    assert stat.S_IMODE(folder.path.stat().st_mode) == 0o700
    assert stat.S_IMODE(folder.admin_token_file.stat().st_mode) == 0o600
    assert list(folder.path.iterdir()) == [folder.admin_token_file]


def test_an_operators_token_is_used_but_never_an_empty_or_broken_one(folder):
    folder.create()
    folder.admin_token_file.write_text(" chosen\n")
    assert folder.admin_token() == "chosen"
    folder.admin_token_file.write_text("\n")
    assert len(folder.admin_token()) == 64
    folder.admin_token_file.write_bytes(b"\xff\xfe")
    with pytest.raises(LocalError, match="one line of ASCII"):
        folder.admin_token()


def test_a_file_is_refused_in_one_line(tmp_path):
    file = tmp_path / "two\nlines"
    file.touch()
    with pytest.raises(LocalError, match="two lines is a file, not a folder"):
        DataFolder(file)
    with pytest.raises(LocalError, match=r"cannot use the data folder .* \(Not a directory\)"):
        DataFolder(file / "below").admin_token()


@pytest.mark.skipif(os.geteuid() == 0, reason="root may write anywhere")
def test_a_folder_that_is_not_writable_is_refused(folder):
    folder.path.mkdir(mode=0o500)
    with pytest.raises(LocalError, match="not writable"):
        folder.admin_token()
