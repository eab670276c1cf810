"""The table service: plays matches and rooms, and stores each step before telling of it."""
