"""`stakehall serve`: one service, for a cluster."""

from typing import Annotated

from typer import Argument, Option

from stakehall.config import ConfigError, Problem, suggestion
from stakehall.engine import Catalog
from stakehall.service.logs import configure_logs
from stakehall.settings import Settings, load_settings, settings_file
from stakehall.texts import Library
from stakehall_cli import bridging, hosting
from stakehall_cli.loading import load_games
from stakehall_cli.options import Config, Data, Host, Irc, Lang, Modules, Nats
from stakehall_cli.own_secrets import with_secrets

_SERVICES = (*hosting.SERVICES, "irc")


def serve(
    service: Annotated[str, Argument(help=f"One of {', '.join(_SERVICES)}.")],
    nats: Nats = None,
    host: Host = None,
    port: Annotated[int | None, Option(help="The gateway's API, or another's health and metrics.")] = None,
    data: Data = None,
    modules: Modules = None,
    lang: Lang = None,
    irc: Irc = None,
    config: Config = None,
) -> None:
    """Run one service. They may start in any order, also before NATS."""
    if service not in _SERVICES:
        raise ConfigError(Problem(service, "", f"is not a service{suggestion(service, _SERVICES)}"))
    flags = dict(data=data, host=host, port=port, nats=nats, modules=modules, lang=lang, config=config)
    settings = load_settings(flags | {"irc": bridging.irc_flag(irc)})
    if service == "irc":  # it needs the gateway, and has no use for NATS
        configure_logs(settings.log_level)
        games = load_games(settings)
        bridging.check_irc(settings, settings_file(flags), *games)
        hosting.run_until_stopped(bridging.run_alone(settings, port, *games))
        return
    if not settings.nats:
        raise ConfigError(Problem("--nats", "", "is needed, or else STAKEHALL_NATS: the address of NATS"))
    if service == "gateway" and settings.data:  # a folder that nobody named may not outlive this replica
        settings = with_secrets(settings)
    configure_logs(settings.log_level)
    hosting.run_until_stopped(_run(service, settings, port, *load_games(settings)))


async def _run(
    service: str, settings: Settings, port: int | None, catalog: Catalog, library: Library
) -> None:
    # The setting `port` is the gateway's. For any other service the flag stands for `metrics_port`.
    listener = hosting.listen(settings.host, settings.port) if service == "gateway" else None
    probes = (
        hosting.listen_for_probes(settings)
        if listener or port is None
        else hosting.listen(settings.host, port)
    )
    hosting.import_services([service])
    link = hosting.connect(settings, service)
    async with hosting.hall_context(settings, catalog, library, link) as context:
        await hosting.run_services(context, [service], listener, probes)
