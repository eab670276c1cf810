"""Where the games, texts and settings file that ship with Stakehall are."""

from pathlib import Path
from typing import Literal


def bundled(name: Literal["modules", "lang", "stakehall.yml"]) -> Path:
    """Inside the package when installed from a wheel, and at the top of the checkout otherwise."""
    package = Path(__file__).resolve().parent
    installed = package / "bundled" / name
    return installed if installed.exists() else package.parents[1] / name
