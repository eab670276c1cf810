# Memory

enabled: true
min_stake: 1  # the smallest stake; a free game (0) is always allowed
max_stake:    # the largest stake; empty for no cap
fee_percent:  # the hall's share of a pot that is won; empty for the hall's own setting

turn_time: 15s       # for each flip; then a random tile is flipped
rows: 4              # 2-6
columns: 6           # 2-6; rows × columns must be even
reveal_time: 1500ms  # how long two tiles that differ stay up

look:
  table: "#24324a"
  back: "#5b5bd6"
  face: "#fbf6e9"
  first: "#e5484d"   # marks the pairs of the player who starts
  second: "#f5c542"

# NAME|volume|pitch, played on the event of that name; empty plays nothing.
sounds:
  flipped: FLIP|0.7|1
  paired: CHIME|0.6|1.2
  turned_down: FLIP|0.4|0.8
