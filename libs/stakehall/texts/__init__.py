"""What the hall says to people, in their language."""

from stakehall.texts.library import FALLBACK, Guide, Library, Texts

__all__ = ["FALLBACK", "Guide", "Library", "Texts"]
