"""`stakehall games`."""

from stakehall.engine import Module
from stakehall.settings import load_settings
from stakehall.texts import FALLBACK
from stakehall_cli.loading import load_games
from stakehall_cli.options import AsJson, Config, Lang, Modules
from stakehall_cli.output import say, say_json


def games(modules: Modules = None, lang: Lang = None, config: Config = None, as_json: AsJson = False) -> None:
    """List the games. With --json, each comes with its resolved config."""
    catalog, library = load_games(load_settings({"modules": modules, "lang": lang, "config": config}))
    if as_json:
        say_json({"games": [_report(module) for module in catalog]})
        return
    width = max(len(module.id) for module in catalog)
    for module in catalog:
        counts = module.config.rules.seat_counts
        seats = "-".join(dict.fromkeys([str(min(counts)), str(max(counts))]))
        name = library.texts(FALLBACK, module.id).entries.get("name", module.id)
        say(f"{module.id:{width}}  {seats:>4} seats  {name}{'' if module.config.terms.enabled else ' (off)'}")


def _report(module: Module) -> dict[str, object]:
    counts = module.config.rules.seat_counts
    return {
        "id": module.id,
        "seats": {"min": min(counts), "max": max(counts)},
        "config": module.config.resolved(),
    }
