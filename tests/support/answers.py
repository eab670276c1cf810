"""Comparing what a hall answers with what it answered before it was stopped."""

_RESUMED = {"version", "at", "deadline", "events"}
"""What the step that takes up a live match changes in its snapshot."""


def differences(old, new, place=""):
    """Where a new answer does not hold all that the old one did. It may have more fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        keys = old.keys() - _RESUMED if old.get("state") == "playing" and place.endswith(" ") else old
        return [
            each for key in keys for each in differences(old[key], new.get(key, "absent"), f"{place}.{key}")
        ]
    if isinstance(old, list) and isinstance(new, list):
        if place.endswith(".steps") and old and old[-1]["state"] == "playing":
            new = new[: len(old)]
        if len(old) == len(new):
            pairs = enumerate(zip(old, new, strict=True))
            return [each for n, pair in pairs for each in differences(*pair, f"{place}[{n}]")]
    return [] if old == new else [f"{place}: was {str(old)[:100]}, is {str(new)[:100]}"]


def changes_in(path, old, new):
    return differences(old, new, f"{path} ")
