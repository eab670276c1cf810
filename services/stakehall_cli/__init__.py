"""The `stakehall` command."""
