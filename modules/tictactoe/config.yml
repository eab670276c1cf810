# Tic-Tac-Toe

enabled: true
min_stake: 1  # the smallest stake; a free game (0) is always allowed
max_stake:    # the largest stake; empty for no cap
fee_percent:  # the hall's share of a pot that is won; empty for the hall's own setting

turn_time: 15s  # then a random square is played
infinite: true  # each side keeps only its last three marks
max_moves: 100  # infinite mode: marks placed by both sides together before a draw (10-1000)

look:
  board: "#1d2a3a"
  lines: "#5d7491"
  first: "#ff7a6b"     # X, who starts
  second: "#5cc8ff"    # O
  fading_opacity: 0.35 # of the mark that goes next

# NAME|volume|pitch, played on the event of that name; empty plays nothing.
sounds:
  marked: POP|0.7|1
  faded: WHOOSH|0.3|1.4
