# Stakehall's settings, each shown at its default.
#
# A STAKEHALL_* variable overrides this file (STAKEHALL_PORT, STAKEHALL_LIMITS_OPEN_TABLES), and a flag
# overrides both. Times are written 1500ms, 20s, 2m, 1h or 30d. `stakehall check` finds mistakes.

host: 127.0.0.1  # the address to listen on; 0.0.0.0 lets other devices in
port: 8000
metrics_port:    # a second port, for Prometheus and probes only; empty: none
data:            # the folder for everything stored; empty for ./data
modules:         # a folder of games and configs, laid over the bundled ones
lang:            # a folder of texts, laid over the bundled ones
admin_token:     # empty: `up` generates one into the data folder
log_level: info  # debug, info, warning or error
trusted_proxies: # addresses or networks whose X-Forwarded-For is believed, parted by commas

# The store

nats:            # NATS addresses, parted by commas; empty: `up` runs its own server
nats_server:     # the path of that server's program; empty: it is found or fetched
replicas: 1      # copies of each stream; 3 on a three-node cluster
partitions: 8    # streams that matches are spread over, 8 to 64; may be raised at any time
lease_time: 3s   # how long a dead replica's work waits before it moves on
max_outage: 1h   # after an outage, a match whose last step is older than this is called off and refunded

nats_password:     # of the NATS user named after the service; reports use `auditor`, and `up` uses `hall`
nats_credentials:  # a .creds file, instead of a password
nats_ca:           # the certificates to trust for NATS, in PEM; setting it insists on TLS
nats_cert:         # a client certificate, for servers that ask for one
nats_key:          # its key

# Play

starting_chips: 1000      # what a new account is given
fee_percent: 5            # the hall's share of a pot that is won; a game's config.yml may set its own
house_stakes_bots: false  # true lets bots sit at staked tables, with the house's chips
bot_pace: 1s              # about how long a bot takes over a move, unless its game says otherwise
login_lifetime: 30d
table_lifetime: 30m       # how long an open table waits for players
invitation_lifetime: 5m   # the same, for a table that only invited players may join
top_up: 200               # what a player with no chips left may claim once a day; 0 for none

quick_match:
  rating_gap: 100      # how far apart the ratings of players who are paired at once may be
  widening: 50         # what each second of waiting adds to that
  ticket_lifetime: 5m  # up to 30m

standing_tables:  # always in the lobby, each under a name; `seats` and `options` may be left out
#  chess-corner: {game: chess, stake: 50, seats: 2}

# Rates and caps

rate_limits: true  # false lifts all of those below, for load tests
limits:
  open_tables: 20  # that one player may be hosting
  tickets: 5       # that one player may have waiting for a quick match
