"""The real cores on a virtual clock. docs/testing.md says how to run it."""
