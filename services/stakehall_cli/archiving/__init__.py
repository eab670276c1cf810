"""Archiving a store, for `archive` and for the schedule of `up`."""
