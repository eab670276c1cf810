"""The checkout's own folder, and laying out an operator's."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def files_in_the_manual(page, game):
    """An example's files, each of which a page gives under its path."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return dict(re.findall(rf"^`({game}/[\w.]+)`\n```\w+\n(.*?)^```", text, re.MULTILINE | re.DOTALL))


def lay_out(root, files):
    """Writes each text at its path under `root`."""
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    return root
