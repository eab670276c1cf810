"""Finds an account by its name, and the names that a new one could be taken for."""

from stakehall.messages.records.accounts import Account
from stakehall.messages.refusals import Refusal
from stakehall_gateway.accounts.usernames import look_alike, skeleton

MAX_SIMILAR_NAMES = 1000


class NameIndex:
    def __init__(self) -> None:
        self._by_skeleton: dict[str, dict[str, Account]] = {}
        """The accounts whose names share a skeleton, by their names in lower case."""

    def find(self, name: str) -> Account | None:
        return self._similar(name).get(name.lower())

    def refuse_taken(self, name: str, but_for: str = "") -> None:
        """Raises `username_taken`. A bridged name may look like another: its network says who may have it.

        The present name of the player `but_for` is no obstacle.
        """
        others = {key: each for key, each in self._similar(name).items() if each.id != but_for}
        similar = {} if "@" in name else others
        if name.lower() in others or len(similar) >= MAX_SIMILAR_NAMES:
            raise Refusal("username_taken", f"the name {name} is taken")
        if twin := next((each.name for each in similar.values() if look_alike(name, each.name)), None):
            raise Refusal(
                "username_taken",
                f"the name {name} looks too much like {twin}; choose another",
                cause="look_alike",
                name=twin,
            )

    def replace(self, old: Account | None, new: Account | None) -> None:
        # Changes that are read together come in any order, so another account may have the old name.
        if old and self.find(old.name) is old:
            del self._similar(old.name)[old.name.lower()]
            if not self._similar(old.name):
                del self._by_skeleton[skeleton(old.name)]
        if new:
            self._by_skeleton.setdefault(skeleton(new.name), {})[new.name.lower()] = new

    def _similar(self, name: str) -> dict[str, Account]:
        return self._by_skeleton.get(skeleton(name), {})
