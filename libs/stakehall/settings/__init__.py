"""The hall's own settings: flags first, then STAKEHALL_* variables, then stakehall.yml."""

from stakehall.settings.model import Settings
from stakehall.settings.sources import FILE_NAME, load_settings, settings_file

__all__ = ["FILE_NAME", "Settings", "load_settings", "settings_file"]
