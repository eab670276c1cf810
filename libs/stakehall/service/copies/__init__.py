"""Replaces a node's damaged copy of a stream with a whole one.

nats-server drops the messages that it cannot read from its disk, reports itself healthy, and may go on to
lead the stream. So the nodes' copies are compared, and one that lacks messages or is stuck is made again.
"""
