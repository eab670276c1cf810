# Gomoku

enabled: true
min_stake: 1  # the smallest stake; a free game (0) is always allowed
max_stake:    # the largest stake; empty for no cap
fee_percent:  # the hall's share of a pot that is won; empty for the hall's own setting

turn_time: 30s  # then a random point is played
size: 15        # points along each side (9-19)

look:
  board: "#dcb56e"
  lines: "#5b4321"
  first: "#1b1d22"   # Black, who starts
  second: "#f6f3ea"
  piece_size: 0.9    # as a share of the gap between lines

# NAME|volume|pitch, played on the event of that name; empty plays nothing.
sounds:
  placed: CLICK|0.8|0.9
