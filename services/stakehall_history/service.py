"""History's life. Every replica keeps a file of its own and answers calls."""

import asyncio

import structlog

from stakehall.messages.errors import describe
from stakehall.messages.records.pages import Damaged
from stakehall.service.context import Context
from stakehall.service.leases import Lease
from stakehall_history.database import Stale
from stakehall_history.historian import Historian
from stakehall_history.projection import Projection, own_file

_RETRY_S = 1.0
_DAMAGED_S = 30
_log = structlog.get_logger()


async def run(context: Context) -> None:
    context.kept_history = context.settings.kept_history
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(context.leases("history", _be_present).run())
        while True:
            await _keep_history(context)


async def _be_present(lease: Lease) -> None:
    """The lease guards nothing. It shows that the service is there, so that a hall opens during a rebuild."""
    lease.now_serving()
    await asyncio.Event().wait()


async def _keep_history(context: Context) -> None:
    """Until something fails. No failure here stops the hall: matches are played without history."""
    projection, folder = Projection(context.kept_history), context.settings.data_folder
    await context.connection.ready()
    try:
        with own_file(folder, projection.parts) as path:
            async with projection.opened(path):
                await Historian(context, projection).run()
    except Stale as stale:
        _log.warning("history is being rebuilt", folder=str(folder), cause=str(stale))
    except Damaged as damage:
        _log.error(str(damage), service="history")
        context.note_damage(damage)
        await asyncio.sleep(_DAMAGED_S)
    except OSError as error:
        _log.error("history cannot use the data folder; mend that", folder=str(folder), error=error.strerror)
    except Exception as error:
        what = "history is being rebuilt" if projection.damage else "history is starting afresh"
        _log.warning(what, folder=str(folder), cause=describe(error))
    await asyncio.sleep(_RETRY_S)
