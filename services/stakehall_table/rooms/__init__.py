"""Rooms: endless matches, on the same machinery as the others."""
