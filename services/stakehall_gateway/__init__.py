"""The gateway: HTTP, WebSockets and accounts. It holds no match state, so any replica serves any player."""

from stakehall_gateway.service import run

__all__ = ["run"]
