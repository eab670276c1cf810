"""What running services share: their context, leases, the shell that runs a core, and the feed of snapshots."""
