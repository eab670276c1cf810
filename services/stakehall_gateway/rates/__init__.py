"""Rates and caps. docs/limits.md lists them."""
