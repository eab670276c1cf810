"""The audit of tournaments: each log is followed by the rules, and held against the ledger."""
