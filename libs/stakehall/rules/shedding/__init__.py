"""Shedding games on the 108-card deck: match the top card, and be the first with an empty hand."""
