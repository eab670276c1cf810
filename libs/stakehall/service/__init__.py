"""What running services share: their context, leases, the shell, and the feed of snapshots."""
