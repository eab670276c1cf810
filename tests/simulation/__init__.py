"""The real cores on a virtual clock. docs/simulation.md says how to run it."""
