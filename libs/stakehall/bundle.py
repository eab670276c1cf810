"""Where the games and texts that ship with Stakehall are."""

from pathlib import Path
from typing import Literal


def bundled(folder: Literal["modules", "lang"]) -> Path:
    """Inside the package when installed from a wheel, and at the top of the checkout otherwise."""
    package = Path(__file__).resolve().parent
    installed = package / "bundled" / folder
    return installed if installed.is_dir() else package.parents[1] / folder
