"""Checking a hall without trusting it: from its store or from an export, and only ever reading."""
