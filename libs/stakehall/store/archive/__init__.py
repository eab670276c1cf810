"""The archive: old pages of the journals, in encrypted segments outside NATS. See docs/archive.md."""
