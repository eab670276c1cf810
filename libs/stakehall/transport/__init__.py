"""Talking to NATS: the connection, and the calls and notices between services."""
