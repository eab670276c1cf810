# Checkers

enabled: true
min_stake: 1  # the smallest stake; a free game (0) is always allowed
max_stake:    # the largest stake; empty for no cap
fee_percent:  # the hall's share of a pot that is won; empty for the hall's own setting

turn_time: 30s  # then a random legal move is played
draw_moves: 40  # moves by each side with no capture and no man moved before a draw (10-100)

look:
  dark_squares: "#6b4a32"
  light_squares: "#e9d6b0"
  first: "#b3262d"   # Dark, who starts
  second: "#f5efe0"
  crown: "#f2c14e"
  piece_size: 0.78   # as a share of one square

# NAME|volume|pitch, played on the event of that name; empty plays nothing.
sounds:
  stepped: CLICK|0.7|0.8
  jumped: POP|0.8|0.8
  crowned: CHIME|0.6|1
