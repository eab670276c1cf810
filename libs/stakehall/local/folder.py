"""The hall's data folder, and the secrets in it."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from stakehall.local.errors import LocalError, explained
from stakehall.local.locks import locked


class DataFolder:
    """Naming a folder creates nothing: that waits until something is written to it."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path).expanduser().absolute()
        self.admin_token_file = self.secret_file("admin_token")
        self.store = self.path / "jetstream"  # the name is nats-server's
        with self._explained():
            if self.path.exists() and not self.path.is_dir():
                raise LocalError(f"{self.path} is a file, not a folder; name a folder with --data")

    @property
    def has_data(self) -> bool:
        """Whether a JetStream store exists here."""
        with self._explained():
            return self.store.is_dir()

    def create(self, *, with_store: bool = False) -> None:
        """Make what is missing, for this user alone. A folder that exists keeps its mode."""
        with self._explained():
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not os.access(self.path, os.W_OK):
                raise PermissionError("it is not writable")
            if with_store:
                self.store.mkdir(mode=0o700, exist_ok=True)

    def admin_token(self) -> str:
        return self.secret("admin_token")

    def secret_file(self, setting: str) -> Path:
        return self.path / setting.replace("_", "-")

    def secret(self, setting: str) -> str:
        """What the setting's file holds, generated the first time it is asked for."""
        self.create()
        with self._explained(), locked(self.path):
            if not (secret := self.stored_secret(setting)):
                secret = secrets.token_hex(32)
                self.write_secret(self.secret_file(setting).name, secret + "\n")
        return secret

    def stored_secret(self, setting: str) -> str:
        """Empty if there is none."""
        file = self.secret_file(setting)
        with self._explained():
            secret = file.read_text("utf-8-sig", "replace").strip() if file.exists() else ""
        if not (secret.isascii() and secret.isprintable()):
            raise LocalError(
                f"{file} must hold one line of ASCII; put back a copy, or delete it to get a new one"
            )
        return secret

    def write_secret(self, name: str, text: str) -> Path:
        """Replace a file in one step, readable by this user alone."""
        with self._explained():
            fd, draft = tempfile.mkstemp(dir=self.path, prefix=f".{name}.")
            try:
                with os.fdopen(fd, "w") as file:
                    file.write(text)
                    file.flush()
                    os.fsync(fd)
                return Path(draft).replace(self.path / name)
            finally:
                Path(draft).unlink(missing_ok=True)

    @contextmanager
    def opened(self, name: str, *, append: bool = False) -> Iterator[int]:
        """The descriptor of a private file here, which is created if missing and never emptied."""
        with self._explained():
            fd = os.open(self.path / name, os.O_RDWR | os.O_CREAT | (os.O_APPEND if append else 0), 0o600)
        try:
            yield fd
        finally:
            os.close(fd)

    def _explained(self) -> AbstractContextManager[None]:
        return explained(f"cannot use the data folder {self.path}", "fix that, or name another with --data")
