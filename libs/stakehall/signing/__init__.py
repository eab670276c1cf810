"""What the hall signs, and how: receipts and checkpoints, as signed notes. docs/signatures.md has the formats."""
