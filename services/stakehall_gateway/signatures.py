"""Signs for the hall. The store holds the public key, so a gateway with another key signs nothing."""

import structlog

from stakehall.messages.records.hall_keys import HALL_KEYS_ID, HallKeys
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.service.context import Context
from stakehall.signing.notes import NoteSigner
from stakehall.store.registry import EntryChanges, Registry

NO_KEY = "this gateway has no signing key; set STAKEHALL_SIGNING_KEY, the same on every gateway"
OTHER_KEY = (
    "this gateway's signing key is not the hall's; give every gateway the same STAKEHALL_SIGNING_KEY, "
    "or if that key is lost run `stakehall admin adopt-key`"
)

_log = structlog.get_logger()


class Signatures:
    def __init__(self, context: Context, registry: Registry) -> None:
        secret = context.settings.signing_key
        self._signer = NoteSigner.of_secret(secret.get_secret_value()) if secret else None
        self._context = context
        self._registry = registry
        registry.follow(HallKeys, lambda *_: self.report())

    async def signer(self) -> NoteSigner:
        """The first gateway to sign records its key. Raises Unavailable, since another may be able to."""
        if not self._signer:
            raise Unavailable(NO_KEY)
        if not self._is_in_use:
            await self._registry.catch_up()
            await self._registry.write(lambda: self._adoption() if self._may_adopt else {})
        if not self._is_in_use:
            raise Unavailable(OTHER_KEY)
        return self._signer

    async def adopt(self) -> str:
        """Makes this gateway's key the hall's, and gives its public half. Earlier ones stay on record."""
        if not self._signer:
            raise Refusal("invalid", NO_KEY)
        await self._registry.write(self._adoption)
        return str(self._signer.key)

    def report(self) -> None:
        """Tells the log and `stakehall status` why this gateway cannot sign."""
        fault = None if self._is_in_use or self._may_adopt else OTHER_KEY
        if not self._signer:
            fault = NO_KEY
        if fault and fault != self._context.key_fault:
            _log.warning("receipts and checkpoints cannot be signed", cause=fault)
        self._context.key_fault = fault

    @property
    def _keys(self) -> tuple[str, ...]:
        stored = self._registry.of(HallKeys).get(HALL_KEYS_ID)
        return stored.keys if stored else ()

    @property
    def _is_in_use(self) -> bool:
        return bool(self._signer and self._keys[-1:] == (str(self._signer.key),))

    @property
    def _may_adopt(self) -> bool:
        """A hall with a NATS of its own has one gateway, whose key is therefore the hall's."""
        return not (self._keys and self._context.settings.nats)

    def _adoption(self) -> EntryChanges:
        if self._is_in_use or not self._signer:
            return {}
        own = str(self._signer.key)
        return {HallKeys.key(HALL_KEYS_ID): HallKeys(keys=(*(key for key in self._keys if key != own), own))}
