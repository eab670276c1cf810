"""`stakehall replay`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit

from stakehall.engine import Catalog
from stakehall_cli.options import Config, Data, Lang, Modules, Nats
from stakehall_cli.output import complain, say
from stakehall_cli.source import File, Source

if TYPE_CHECKING:
    from stakehall.audit.archive import Archive


def replay(
    match: Annotated[str, Argument(help="Its id.")],
    data: Data = None,
    nats: Nats = None,
    file: File = None,
    modules: Modules = None,
    lang: Lang = None,
    config: Config = None,
) -> None:
    """Run one match again from its log, step by step."""
    from stakehall.audit.logs import describe_mismatch
    from stakehall.audit.story import tell
    from stakehall.referee import referee_for

    source = Source.of(data, nats, file, modules=modules, lang=lang, config=config)
    catalog = Catalog(source.settings.modules)

    async def run(archive: "Archive") -> bool:
        referee = None
        async for commit, stored in archive.commits(match):
            referee = referee or referee_for(catalog, commit)
            referee.replay(commit, stored)
            if referee.mismatch:
                complain(f"commit {commit.n}: {describe_mismatch(referee.mismatch)}")
                return False
            for line in tell(referee, commit):  # type: ignore[arg-type]
                say(line)
        return True

    if not source.read(run):
        raise Exit(1)
