"""The conformance suite: what must hold for every game. `stakehall test-game` runs it."""
