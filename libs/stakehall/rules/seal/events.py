"""What a sealed deal tells its players."""

from dataclasses import dataclass


@dataclass(frozen=True)
class DeckSealed:
    commitment: str
    leaves: tuple[str, ...]


@dataclass(frozen=True)
class DeckShuffled:
    """Follows `deck_sealed`. The places go to the seats by the public shuffle."""

    deck: int
    """The hand's number."""
    seats: tuple[int, ...]
    """Those that the deck was sealed for. No other is dealt in."""
    redealt: tuple[int, ...]
    """Those whose players had revealed for another deck, which was set aside."""


@dataclass(frozen=True)
class CardsOpened:
    seat: int | None
    """The seat that they were dealt to; None for common cards."""
    cards: tuple[str, ...]
    salts: tuple[str, ...]


@dataclass(frozen=True)
class DeckSetAside:
    """A deck that was sealed will not be dealt."""

    deck: int
    revealed: tuple[int, ...]
    """The seats that had revealed for it."""
