"""The clock: checks that every open escrow has a match that is being played. It stores nothing."""
