"""Tournaments. They have a core, a journal and a lease of their own, in matchmaking's process."""
