"""How a link proves who it is, and how it knows the server."""

import ssl
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from stakehall.config import ConfigError, Problem

_CREDENTIALS_PARTS = (b"BEGIN NATS USER JWT", b"BEGIN USER NKEY SEED")


@dataclass(frozen=True)
class Access:
    password: str | None = field(default=None, repr=False)
    credentials: Path | None = None
    ca: Path | None = None
    cert: Path | None = None
    key: Path | None = None

    def options(self, user: str) -> dict[str, Any]:
        """For nats-py's `connect`. Raises ConfigError now for a file that would fail every attempt."""
        options: dict[str, Any] = {"user": user, "password": self.password} if self.password else {}
        if self.credentials:
            options["user_credentials"] = _checked(self.credentials)
        if self.ca or self.cert or self.key:
            options["tls"] = self._tls()
        return options

    def _tls(self) -> ssl.SSLContext:
        try:
            context = ssl.create_default_context(cafile=self.ca)
        except OSError as error:
            raise _unusable("nats_ca", self.ca, error, "a PEM file of certificates") from None
        if self.cert or self.key:
            try:
                context.load_cert_chain(self.cert or "", self.key, password="")
            except OSError as error:
                wanted = "a PEM certificate, and in nats_key its key with no passphrase"
                raise _unusable("nats_cert", self.cert, error, wanted) from None
        return context


def _checked(credentials: Path) -> str:
    wanted = "a .creds file, with a user's JWT and seed"
    try:
        text = credentials.read_bytes()
    except OSError as error:
        raise _unusable("nats_credentials", credentials, error, wanted) from None
    if not all(part in text for part in _CREDENTIALS_PARTS):
        raise ConfigError(Problem("nats_credentials", "", f"{credentials} is not {wanted}"))
    return str(credentials)


def _unusable(setting: str, file: Path | None, error: OSError, wanted: str) -> ConfigError:
    cause = f"cannot use {file} ({error.strerror})" if file else "is not set"
    return ConfigError(Problem(setting, "", f"{cause}; name {wanted}"))


@dataclass(frozen=True)
class ArchivePlace:
    """Where the pages that have left this NATS are, and the key to them."""

    url: str | None = None
    key: str | None = field(default=None, repr=False)
