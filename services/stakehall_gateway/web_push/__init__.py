"""Notices by Web Push: who has asked, what is due, and sending it."""
