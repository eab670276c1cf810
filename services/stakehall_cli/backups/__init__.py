"""The scheduled backups of `stakehall up`."""
