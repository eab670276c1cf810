"""The page as it is served: its scripts joined into a few packs, at addresses that name their content."""
