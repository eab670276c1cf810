"""Games and statements in formats that other programs read.

Games are written from snapshots, so a file holds what its viewer saw and no more. Nothing here needs a log.
"""
