"""Encrypts a player's chat and addresses with their account's `data_key`.

NATS leaves a message on disk after it expires or is replaced, and cannot be asked to wipe it then.
So these are stored encrypted, and erasing the account's key makes every copy unreadable.
"""

import secrets
from base64 import b64decode, b64encode

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

_NONCE_BYTES = 12


def encrypt(data_key: str, text: str, subject: str) -> str:
    """AES-GCM. The result decrypts only with the same `subject`, which says what the text belongs to."""
    nonce = secrets.token_bytes(_NONCE_BYTES)
    encrypted = AESGCM(bytes.fromhex(data_key)).encrypt(nonce, text.encode(), subject.encode())
    return b64encode(nonce + encrypted).decode()


def decrypt(data_key: str, encrypted: str, subject: str) -> str | None:
    """None if it was changed, or made with another key or subject."""
    try:
        data = b64decode(encrypted)
        cipher = AESGCM(bytes.fromhex(data_key))
        return cipher.decrypt(data[:_NONCE_BYTES], data[_NONCE_BYTES:], subject.encode()).decode()
    except (InvalidTag, ValueError):
        return None
