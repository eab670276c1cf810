"""The bots: plays for every bot that has a hold in an open escrow. It stores nothing."""
