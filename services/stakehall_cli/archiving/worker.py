"""One scheduled run of the archiver. It prints what it moved, or why it failed."""

import asyncio
import sys

from stakehall.messages.errors import describe
from stakehall.service.background import take_job
from stakehall_cli.archiving.run import archive_store
from stakehall_cli.archiving.words import spell_totals


def main() -> int:
    settings, connect = take_job()
    try:
        totals = asyncio.run(archive_store(connect(), settings, settings.archive_after))
    except Exception as error:
        print(describe(error))
        return 1
    print(spell_totals(totals) if totals.pages else "")
    return 0


if __name__ == "__main__":
    sys.exit(main())
