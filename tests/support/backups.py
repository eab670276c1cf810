"""Backups, taken and restored without the command line."""

import io
from contextlib import asynccontextmanager
from functools import partial

from stakehall.audit.journals.source import NatsJournals
from stakehall.backup.take import take_backup
from stakehall.transport.connection import Connection


@asynccontextmanager
async def connected(url):
    async with (connection := Connection([url], "hall")).running():
        await connection.ready()
        yield connection


async def backup_of(url):
    async with NatsJournals(partial(Connection, [url], "auditor")).opened() as store:
        await take_backup(store, file := io.BytesIO())
    return file
