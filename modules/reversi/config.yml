# Reversi

enabled: true
min_stake: 1  # the smallest stake; a free game (0) is always allowed
max_stake:    # the largest stake; empty for no cap
fee_percent:  # the hall's share of a pot that is won; empty for the hall's own setting

turn_time: 30s  # then a random legal square is played

look:
  board: "#1f7a4d"
  lines: "#124a2f"
  first: "#17191d"   # Black, who starts
  second: "#f4f2ec"
  hint_opacity: 0.4  # of the marks on the squares that may be played
  piece_size: 0.82   # as a share of one cell

# NAME|volume|pitch, played on the event of that name; empty plays nothing.
sounds:
  placed: FLIP|0.8|1
  passed: BUZZ|0.3|1.2
