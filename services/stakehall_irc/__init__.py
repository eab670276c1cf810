"""Uno on IRC. The bridge is a client of the gateway, like any player's, and never talks to NATS."""
