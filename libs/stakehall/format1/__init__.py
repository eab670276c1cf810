"""All that this release knows of format 1, the store of release 1.0.0: how to read it, migrate it and shut it out."""
