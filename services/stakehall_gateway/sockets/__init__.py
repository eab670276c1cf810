"""The WebSocket: live states, and moves without the cost of a request."""
