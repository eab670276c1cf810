"""Receipts and checkpoints, as signed notes. docs/signatures.md has the formats."""
