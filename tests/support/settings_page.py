"""Writes the table in docs/settings.md from stakehall.yml: `python -m tests.support.settings_page`."""

import yaml

from stakehall.config.comments import read_comments
from stakehall.settings.edits import flattened, is_editable
from tests.support.folders import ROOT

PAGE = ROOT / "docs/settings.md"
HEADING = "| Setting | Default | Live | Meaning |\n|---|---|---|---|\n"


def rows():
    file = ROOT / "stakehall.yml"
    comments = read_comments(file)
    for key, default in flattened(yaml.load(file.read_text(), yaml.BaseLoader)):
        meaning = comments[key].replace("\n", " ")
        yield f"`{key}`", default and f"`{default}`", "yes" if is_editable(key) else "", meaning


def page():
    return (
        PAGE.read_text().partition(HEADING)[0]
        + HEADING
        + "".join(f"| {' | '.join(row)} |\n" for row in rows())
    )


if __name__ == "__main__":
    PAGE.write_text(page())
