# Ludo

enabled: true
min_stake: 1  # the smallest stake; a free game (0) is always allowed
max_stake:    # the largest stake; empty for no cap
fee_percent:  # the hall's share of a pot that is won; empty for the hall's own setting

players: 4      # the most seats at a table, 2-4
turn_time: 15s  # for the roll, and again for the choice; then the leading token moves

look:
  board: "#f7f1e3"
  lines: "#3a3f4b"
  first: "#e5484d"   # the four arms of the board, clockwise from the first seat's
  second: "#30a46c"
  third: "#f5c542"
  fourth: "#3e8bff"
  lit: "#ffe98a"     # round the die and the tokens that may be pressed
  token_size: 0.78   # as a share of one square

# NAME|volume|pitch, played on the event of that name; empty plays nothing.
sounds:
  rolled: DICE|0.7|1.1
  entered: POP|0.7|1
  moved: CLICK|0.6|1
  captured: BOOM|0.5|1.6
  arrived: CHIME|0.7|1
