# Dots and Boxes

enabled: true
min_stake: 1  # the smallest stake; a free game (0) is always allowed
max_stake:    # the largest stake; empty for no cap
fee_percent:  # the hall's share of a pot that is won; empty for the hall's own setting

turn_time: 20s  # then a random line is drawn
rows: 5         # boxes from bottom to top (2-8)
columns: 5      # boxes from left to right (2-8)

look:
  board: "#f7f3e8"
  dots: "#2b2f38"
  first: "#e5604d"   # the lines and boxes of the player who starts
  second: "#2f7fd1"
  line_width: 0.1    # as a share of one box

# NAME|volume|pitch, played on the event of that name; empty plays nothing.
sounds:
  drew: TICK|0.7|1
  closed: POP|0.8|1.2
