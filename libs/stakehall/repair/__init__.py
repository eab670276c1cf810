"""Salvages a damaged store: finds what is lost, keeps all that is sound, and writes the journals afresh."""
