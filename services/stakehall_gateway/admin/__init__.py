"""What only the admin does: logging in, bans, refunds, settings and the trail."""
