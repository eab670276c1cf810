"""Accounts, their names, passwords and logins."""
