"""The HTTP API, a file for each kind of thing."""

from stakehall_gateway.routes import (
    accounts,
    games,
    health,
    matches,
    tables,
)

ROUTERS = (
    tables.router,
    matches.router,
    accounts.router,
    games.router,
    health.router,
)
