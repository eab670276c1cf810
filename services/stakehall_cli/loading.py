"""The games and texts that the settings name."""

from stakehall.config import ConfigError, Problem
from stakehall.engine import Catalog
from stakehall.settings import Settings
from stakehall.texts import Library
from stakehall.texts.check import TextFindings, check_texts
from stakehall_cli.garbage import loading_for_good


def load_games(settings: Settings) -> tuple[Catalog, Library]:
    """Refuses any that have a mistake. A missing translation is none: English stands in."""
    catalog, library = Catalog(settings.modules), Library(settings.lang, settings.modules)
    with loading_for_good():
        problems: list[Problem] = catalog.problems()
    if not problems and (settings.lang or settings.modules):
        problems = text_findings(catalog, library).errors
    if problems:
        raise ConfigError(*problems)
    return catalog, library


def text_findings(catalog: Catalog, library: Library) -> TextFindings:
    return check_texts(library, {module.id: module.rules_type.model_fields for module in catalog})
