"""The checkout's own folder, and laying out an operator's."""

from pathlib import Path

ROOT = Path(__file__).parents[2]


def lay_out(root, files):
    """Writes each text at its path under `root`."""
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    return root
