"""Signed notes, as c2sp.org/signed-note specifies them, with Ed25519."""

import hashlib
import re
from base64 import b64decode, b64encode
from dataclasses import dataclass
from typing import Self

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

HALL_NAME_START = "stakehall/"
DASH = "\N{EM DASH}"

_ED25519 = b"\x01"
_KEY = re.compile(r"([^\s+]+)\+[0-9a-f]{8}\+([A-Za-z0-9+/]{44})")
_SIGNATURE = re.compile(rf"{DASH} ([^\s+]+) ((?:[A-Za-z0-9+/]{{4}})+(?:[A-Za-z0-9+/]{{2}}[A-Za-z0-9+/=]=)?)")
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\ud800-\udfff]")


class BadNote(ValueError):
    """A note or a key that is malformed, or a signature that is missing or wrong."""


@dataclass(frozen=True)
class VerifierKey:
    """A public key with its name. `str` gives the form that is published."""

    name: str
    public: bytes

    @classmethod
    def parse(cls, text: str) -> Self:
        parts = _KEY.fullmatch(text)
        if not parts or str(key := cls(parts[1], b64decode(parts[2])[1:])) != text:
            raise BadNote("it is not a public key, which looks like stakehall/5d41…+530d903a+Aeky…")
        return key

    @property
    def id(self) -> bytes:
        return hashlib.sha256(self.name.encode(errors="replace") + b"\n" + _ED25519 + self.public).digest()[
            :4
        ]

    def __str__(self) -> str:
        return f"{self.name}+{self.id.hex()}+{b64encode(_ED25519 + self.public).decode()}"


@dataclass(frozen=True)
class SignedNote:
    text: str
    """It ends with a line feed. Trust none of it until `signer` has found a key."""
    signatures: tuple[tuple[str, bytes], ...]
    """Each is a key's name, and its id followed by the signature."""

    @classmethod
    def parse(cls, note: str) -> Self:
        text, _, block = note.rpartition("\n\n")
        lines = [_SIGNATURE.fullmatch(line) for line in block.removesuffix("\n").split("\n")]
        if not (text and block.endswith("\n") and all(lines)) or _CONTROL.search(note):
            raise BadNote("it is not a signed note")
        return cls(text + "\n", tuple((line[1], b64decode(line[2])) for line in lines if line))

    def signer(self, *keys: VerifierKey) -> VerifierKey:
        """The first of these keys that signed it. Signatures by other keys are ignored. Raises BadNote."""
        for key in keys:
            for name, signature in self.signatures:
                if (name, signature[:4]) == (key.name, key.id):
                    try:
                        Ed25519PublicKey.from_public_bytes(key.public).verify(
                            signature[4:], self.text.encode()
                        )
                    except InvalidSignature:
                        raise BadNote("its signature is wrong, so it is forged or was changed") from None
                    return key
        raise BadNote(f"it is signed by another key, {self.signatures[0][0]}")


class NoteSigner:
    def __init__(self, seed: bytes, name: str | None = None) -> None:
        """By default the name comes from the key, so it stays when the hall's address changes."""
        self._private = Ed25519PrivateKey.from_private_bytes(seed)
        public = self._private.public_key().public_bytes_raw()
        self.key = VerifierKey(name or HALL_NAME_START + hashlib.sha256(public).hexdigest()[:16], public)

    @classmethod
    def of_secret(cls, secret: str) -> Self:
        """From the setting `signing_key`, which may be any long random word."""
        return cls(hashlib.sha256(secret.encode()).digest())

    def sign(self, text: str) -> str:
        signature = b64encode(self.key.id + self._private.sign(text.encode())).decode()
        return f"{text}\n{DASH} {self.key.name} {signature}\n"
