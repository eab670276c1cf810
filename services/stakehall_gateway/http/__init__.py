"""What every HTTP request goes through: connections, addresses, bodies, callers and refusals."""
