"""Matchmaking: brings players together at a table, and proposes its match. One replica works at a time."""
