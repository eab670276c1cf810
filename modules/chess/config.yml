# Chess

enabled: true
min_stake: 1  # the smallest stake; a free game (0) is always allowed
max_stake:    # the largest stake; empty for no cap
fee_percent:  # the hall's share of a pot that is won; empty for the hall's own setting

turn_time: 60s  # for each move; then a random legal move is played
# automatic: the third repetition, or fifty moves each with no capture and no pawn's move, is a draw at once.
# claimed: either player may claim those. The fifth repetition and the seventy-fifth move end the game anyway.
draws: automatic

look:
  dark_squares: "#7a9461"
  light_squares: "#eeeed5"
  first: "#fbfaf5"   # White, who starts
  second: "#26262b"
  last_move: "#f2d95c"
  check: "#e5484d"
  piece_size: 0.88   # as a share of one square

# NAME|volume|pitch, played on the event of that name; empty plays nothing.
sounds:
  moved: CLICK|0.7|0.8
  captured: POP|0.8|0.7
  promoted: CHIME|0.6|1
  checked: TICK|0.8|1.5
