"""The gateway: HTTP, WebSockets and accounts. It holds no match state, so any replica serves any player."""
