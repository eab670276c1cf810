# Four in a Row

enabled: true
min_stake: 1  # the smallest stake; a free game (0) is always allowed
max_stake:    # the largest stake; empty for no cap
fee_percent:  # the hall's share of a pot that is won; empty for the hall's own setting

turn_time: 20s  # then a random column is played

look:
  board: "#2456a6"
  first: "#e5484d"   # the pieces of the player who starts
  second: "#f5c542"
  piece_size: 0.82   # as a share of one cell

# NAME|volume|pitch, played on the event of that name; empty plays nothing.
sounds:
  dropped: DROP|0.8|1
