"""Format 1, the store of release 1.0.0: reading it, migrating it, and shutting that release out."""
