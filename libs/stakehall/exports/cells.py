"""Users' text, made safe for one line of a file or one cell of a spreadsheet."""

_FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def printable(text: str) -> str:
    return "".join(char if char.isprintable() else " " for char in text)


def as_cell(text: str | None) -> str:
    """An apostrophe in front makes a spreadsheet take a formula for text."""
    pieces = printable(text or "").split(";")
    return ";".join(
        f"'{piece}" if piece.lstrip(' "').startswith(_FORMULA_SIGNS) else piece for piece in pieces
    )
