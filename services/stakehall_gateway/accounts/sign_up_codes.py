"""The sign-up codes. They share the accounts' registry, so a use is stored in one page with its account."""

from stakehall.messages.records.accounts import SignUpCode
from stakehall.messages.refusals import Refusal
from stakehall.service.context import Context, now_ms
from stakehall.store.registry import EntryChanges, Registry
from stakehall_gateway.accounts.admission import code_id, refuse_unless_open, state_of, used_once

MAX_CODES = 1000
"""Those that are no longer usable are kept, so that a refusal can say why, until their place is needed."""


class SignUpCodes:
    def __init__(self, context: Context, registry: Registry) -> None:
        self._context = context
        self._registry = registry
        self._codes = registry.of(SignUpCode)

    async def check(self, typed: str | None) -> None:
        """Refuses a sign-up with this code, or with none, by what any gateway has stored. Uses nothing up."""
        await self._context.edits.catch_up()
        if typed:
            await self._registry.catch_up()
        self.admit(typed)

    def admit(self, typed: str | None) -> EntryChanges:
        """What to store with a new account. Call it inside that write. Raises Refusal."""
        mode = self._context.settings.sign_up
        if not typed:
            refuse_unless_open(mode)
            return {}
        return {SignUpCode.key(code_id(typed)): used_once(mode, self._codes.get(code_id(typed)), now_ms())}

    async def add(self, code: SignUpCode) -> None:
        def decide() -> EntryChanges:
            return {**self._making_room(), SignUpCode.key(code_id(code.code)): code}

        await self._registry.write(decide, lock="sign-up codes")

    async def find(self, typed: str) -> SignUpCode:
        await self._registry.catch_up()
        return self._known(typed)

    async def newest_first(self) -> list[SignUpCode]:
        await self._registry.catch_up()
        return sorted(self._codes.values(), key=lambda code: -code.created_at)

    async def revoke(self, typed: str) -> None:
        await self._registry.write(
            lambda: {SignUpCode.key(code_id(typed)): self._known(typed).model_copy(update={"revoked": True})}
        )

    def _known(self, typed: str) -> SignUpCode:
        if code := self._codes.get(code_id(typed)):
            return code
        raise Refusal("not_found", "there is no such sign-up code", cause="no_such_code")

    def _making_room(self) -> EntryChanges:
        if len(self._codes) < MAX_CODES:
            return {}
        now = now_ms()
        if spent := [key for key, code in self._codes.items() if state_of(code, now) != "usable"]:
            return {SignUpCode.key(min(spent, key=lambda key: self._codes[key].created_at)): None}
        detail = f"the hall has {MAX_CODES} usable sign-up codes; revoke one first"
        raise Refusal("invalid", detail, cause="too_many_codes", most=MAX_CODES)
