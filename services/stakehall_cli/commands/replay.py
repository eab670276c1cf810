"""`stakehall replay`."""

from collections.abc import AsyncGenerator, Iterable
from contextlib import aclosing
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from stakehall.config import ConfigError, Problem
from stakehall.engine import Catalog
from stakehall.messages.names import trimmed
from stakehall.texts import FALLBACK, Library
from stakehall_cli.options import AsJson, Config, Data, Lang, Modules, Nats
from stakehall_cli.output import say, say_json
from stakehall_cli.source import File, Source

if TYPE_CHECKING:
    from stakehall.audit.evidence import Evidence
    from stakehall.audit.replay import Replay, ReplayStep

_SPECTATOR = "spectator"


def replay(
    match: Annotated[str, Argument(help="Its id, as `stakehall matches` lists it.")],
    data: Data = None,
    nats: Nats = None,
    file: File = None,
    to: Annotated[int | None, Option(min=1, metavar="STEP", help="Stop after this step.")] = None,
    seat: Annotated[
        str | None, Option(help=f"Show only what one saw: a player's name, a seat from 0, or {_SPECTATOR}.")
    ] = None,
    hand: Annotated[int | None, Option(min=1, metavar="N", help="Only this hand of poker.")] = None,
    modules: Modules = None,
    lang: Lang = None,
    config: Config = None,
    as_json: AsJson = False,
) -> None:
    """Run one match again from its log, step by step. Exits 1 where it does not follow from the rules."""
    from stakehall.audit.replay import Replay

    source = Source.of(data, nats, file, modules=modules, lang=lang, config=config)
    library = Library(source.settings.lang, source.settings.modules)
    seat = seat and trimmed(seat)
    rerun = Replay(Catalog(source.settings.modules), match, seat=seat, hand=hand)
    source.read(
        lambda evidence: _report(evidence, rerun, to) if as_json else _tell(evidence, rerun, to, library)
    )
    if seat is not None and seat.lower() != _SPECTATOR and not rerun.was_seated:
        raise ConfigError(
            Problem("--seat", "", f"{seat} is nobody in these steps, so that was a spectator's view")
        )


async def _steps(evidence: "Evidence", rerun: "Replay", to: int | None) -> AsyncGenerator["ReplayStep", None]:
    async with aclosing(rerun.steps(evidence)) as steps:
        async for step in steps:
            yield step
            if to and step.n >= to:
                return


async def _report(evidence: "Evidence", rerun: "Replay", to: int | None) -> None:
    steps = [
        {**vars(step), "snapshot": step.snapshot.model_dump()} async for step in _steps(evidence, rerun, to)
    ]
    entries = [entry.model_dump(exclude_none=True) for entry in await rerun.entries(evidence)]
    terms = rerun.terms and rerun.terms.model_dump()
    say_json({"match": rerun.match, "terms": terms, "steps": steps, "ledger": entries})


async def _tell(evidence: "Evidence", rerun: "Replay", to: int | None, library: Library) -> None:
    from stakehall.audit.story import Narrator

    narrator, last = None, None
    async for last in _steps(evidence, rerun, to):
        if not narrator and rerun.terms:
            narrator = Narrator(library.texts(FALLBACK, rerun.terms.game))
            _say(narrator.heading(rerun.terms, last))
        _say(narrator.step(last) if narrator else ())
    if narrator and last:
        is_cut_short = to and last.n >= to and not last.snapshot.result
        _say(narrator.ending(last, [] if is_cut_short else await rerun.entries(evidence)))


def _say(lines: Iterable[str]) -> None:
    """A line break in somebody's text must not pass for a step of its own."""
    say("\n".join(line.replace("\n", "\\n") for line in lines))
