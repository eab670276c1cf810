"""`python -m stakehall.local` prints the path of nats-server, fetching it first if need be."""

import sys

from stakehall.config import ConfigError
from stakehall.local import LocalError, find_nats_server

if __name__ == "__main__":
    try:
        print(find_nats_server())
    except (ConfigError, LocalError) as error:
        sys.exit(str(error))
