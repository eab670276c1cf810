# Stakehall's settings, each shown at its default.
#
# A STAKEHALL_* variable overrides this file (STAKEHALL_PORT, STAKEHALL_LIMITS_OPEN_TABLES), and a flag
# overrides both. Times are written 1500ms, 20s, 2m, 1h or 30d. `stakehall check` finds mistakes.

host: 127.0.0.1  # the address to listen on; 0.0.0.0 lets other devices in
port: 8000       # the page and the API; 0 takes any free one
public_url:      # where players reach the hall, if a proxy changes the Host header: https://hall.example.org
metrics_port:    # a second port, for Prometheus and probes only; empty: none
data:            # the folder for everything stored; empty for ./data
modules:         # a folder of games and configs, laid over the bundled ones
lang:            # a folder of texts, laid over the bundled ones
admin_token:     # empty: `up` generates one into the data folder
signing_key:     # the secret that signs receipts, the same on every gateway; empty: `up` generates one into the data folder
log_level: info  # debug, info, warning or error
trusted_proxies: # addresses or networks whose X-Forwarded-For is believed, parted by commas
cors_origins:    # other sites whose pages may call the API, parted by commas: https://club.example.org; "*": any

# The store

nats:            # addresses like nats://host:4222, parted by commas; empty: `up` runs its own server
nats_server:     # the path of that server's program; empty: it is found or fetched
replicas: 1      # copies of each stream; 3 on a three-node cluster
partitions: 8    # streams that matches are spread over, 8 to 64; may be raised at any time
lobby_shards: 1  # how many replicas of matchmaking can share the lobby, 1 to 16; may be raised at any time
history_part: all  # what this replica of history keeps: all, statements or scores
lease_time: 3s   # how long a dead replica's work waits before it moves on
max_outage: 1h   # an outage longer than this, and than a match's turn, calls it off and refunds it

backup_every: 1d  # how often `up` writes a backup into `backups` in the data folder; off for never
backups_kept: 3   # how many of those it keeps, up to 1000

archive_url:        # where old pages go: a folder or s3://bucket/path; empty: `archive` in the data folder, unless `nats` is set
archive_key:        # the secret that encrypts them; empty: `up` generates one into the data folder
archive_after: 30d  # how old a page must be to go there
archive_every: 1d   # how often `up` moves them; off for never

nats_password:     # of the NATS user named after the service; reports use `auditor`, and `up` uses `hall`
nats_credentials:  # a .creds file, instead of a password
nats_ca:           # the certificates to trust for NATS, in PEM; setting it insists on TLS
nats_cert:         # a client certificate, for servers that ask for one
nats_key:          # that certificate's key

# Who may look

visibility: public  # public, or members: players and play are then shown only after a login, and there are no guests

# Getting in

sign_up: open       # open; invite, which needs a sign-up code; or closed. Only an open hall has guests
guest_lifetime: 7d  # how long a guest lasts after their last visit

# Play

starting_chips: 1000      # what a new account is given
fee_percent: 5            # the hall's share of a pot that is won; a game's config.yml may set its own
house_stakes_bots: false  # true lets bots sit at staked tables, with the house's chips
bot_pace: 1s              # about how long a bot takes over a move, unless its game says otherwise
login_lifetime: 30d       # how long a token is good for
table_lifetime: 30m       # how long an open table waits for players
invitation_lifetime: 5m   # how long a table waits if only invited players may join it
away_after: 15s           # how long after their last socket closes a player is kept out of new staked matches
top_up: 200               # what a player with no chips left may claim once a day; 0 for none

quick_match:
  rating_gap: 100      # how far apart the ratings of players who are paired at once may be
  widening: 50         # what each second of waiting adds to rating_gap
  ticket_lifetime: 5m  # how long a player waits to be paired, up to 30m

standing_tables:  # always in the lobby, each under a name; `seats` and `options` may be left out
#  chess_corner: {game: chess, stake: 50, seats: 2}

# Chat

chat_length: 200  # the most characters in a line, up to 1000
# Masked in chat, whatever their case, accents or spacing. For a phrase, write a list: [word, two words]
banned_words: fuck, fucking, shit, cunt, bitch, asshole, mierda, puta, gilipollas

# Notices by Web Push

# The only hosts that notices are posted to, over HTTPS; `*.` stands for any subdomain. Write none to send no notices
push_services: fcm.googleapis.com, jmt17.google.com, updates.push.services.mozilla.com, *.push.apple.com, *.notify.windows.com

# Uno on IRC. A network may set any key from `nick` on, and a channel any from `language` on.

irc:
  url:                   # one network and its channels, as in irc://127.0.0.1:6667/uno; ircs:// for TLS
  gateway:               # the hall's address, for `serve irc`; empty for this machine's `port`
  nick: stakehall        # the bot's
  flood_burst: 5         # lines that the bot may send at once
  flood_interval: 700ms  # and after those, the time between two
  language: en           # of what the bot says
  prefix: "!"            # before the word that opens a game
  stake: 0               # from each player; above 0, they must be logged in to the network
  colours: true          # false for plain text
  uno:                   # any trigger_*, start_delay or default_rules of modules/uno/config.yml
  networks:              # more networks, each under a name
    # example:           # its players are NAME@example, so never reuse a name for another network
    #   host: irc.example.org
    #   sasl_account: stakehall
    #   sasl_password: "..."
    #   channels:
    #     - uno
    #     - {name: uno-es, language: es, stake: 10}

# Rates and caps

rate_limits: true  # false lifts those below, down to watches_per_address, for load tests
limits:
  moves_in_10s: 2000          # that one player may make
  requests_in_10s: 3000       # from one player, or from one address with no login
  costly_reads_a_minute: 600  # of those, for a match's history, a download, or a room's hands and log
  chat_lines_in_10s: 5        # that one player may write
  sign_ups_an_hour: 200       # from one address
  guests_an_hour: 60          # from one address; each counts as a sign-up too
  renames_an_hour: 10         # of one account
  exports_an_hour: 20         # of one account's own data
  subscriptions_an_hour: 30   # times that one player may ask for notices
  notices_an_hour: 60         # to one player, of each kind: turns, reminders and invitations
  tournaments_an_hour: 60     # that one player may create
  logins_a_minute: 300        # from one address, right or wrong
  failed_logins_a_minute: 10  # for one account or the admin: from all strangers, and from each usual address or device
  admin_logins_a_minute: 10   # tries at the admin's password from one address

  open_tables: 20                # that one player may be hosting
  open_tournaments: 20           # that one player may be organising, open or in play
  tickets: 5                     # that one player may have waiting for a quick match
  connections_per_address: 2000  # HTTP connections that one address may have open at a gateway
  sockets_per_address: 1000      # WebSockets that one address may have open at a gateway
  watches_per_address: 10000     # matches that the sockets of one address may be watching at a gateway

  sockets_per_account: 100   # WebSockets that one player may have open at a gateway
  watches_per_account: 2000  # matches that the sockets of one player may be watching at a gateway
  connections: 20000         # HTTP connections at one gateway; past it, a new one gets 503
  sockets: 50000             # WebSockets at one gateway; past it, a new one gets 503
  watches: 250000            # watches at one gateway; past it, a new one is refused as unavailable
  requests_at_once: 4000     # that one gateway may be answering; past it, a new one gets 503
  guests: 20000              # in the whole hall; past it, a visitor must sign up
