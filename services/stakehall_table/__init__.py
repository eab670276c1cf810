"""The table service: plays the matches and rooms of a partition, and stores each step before telling of it."""
