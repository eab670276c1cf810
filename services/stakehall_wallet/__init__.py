"""The wallet: books each request once, in the ledger. One replica works, and the others stand by."""
