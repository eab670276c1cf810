"""The public halves of the keys that the hall signs with. The secret half is never stored in NATS."""

from stakehall.messages.records.registry import RegistryEntry

HALL_KEYS_ID = "signing"


class HallKeys(RegistryEntry):
    """In the `accounts` registry, under HALL_KEYS_ID. The first gateway to sign anything writes it."""

    kind = "public_keys"

    keys: tuple[str, ...]
    """Every key that the hall has had. The last is the one in use."""
