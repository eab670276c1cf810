"""The oldest nats-server that a hall runs on. Earlier ones can lose acknowledged writes in a power cut."""

OLDEST_NATS = (2, 15)
INSTALL_NATS = f"install nats-server {'.'.join(map(str, OLDEST_NATS))} or later"
