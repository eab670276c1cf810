"""What a table adds to any game: its host's options, clocks, offers and takebacks."""
