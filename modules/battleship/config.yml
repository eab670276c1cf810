# Battleship

enabled: true
min_stake: 1  # the smallest stake; a free game (0) is always allowed
max_stake:    # the largest stake; empty for no cap
fee_percent:  # the hall's share of a pot that is won; empty for the hall's own setting

turn_time: 20s          # for each shot; then a random cell is shot
placement_time: 30s     # one clock for both players; then the fleets stand as they are
size: 10                # cells along each side, 9-12
fleet: [5, 4, 3, 3, 2]  # ship lengths, each 1-5; with one more for each ship, at most (size + 1)² / 4 in all
max_shuffles: 50        # for each player, 0-200

look:
  sea: "#14507a"
  ship: "#9aa7b5"
  miss: "#cfe8f7"
  hit: "#ff7a3d"
  sunk: "#5b2a30"

# NAME|volume|pitch, played on the event of that name; empty plays nothing.
sounds:
  laid: WHOOSH|0.4|1
  ready: CLICK|0.6|1
  missed: SPLASH|0.7|1
  hit: BOOM|0.6|1.4
  sunk: BOOM|1|0.8
