"""Every message that the hall stores or sends. docs/log-format.md specifies the stored ones."""
