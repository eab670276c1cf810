enabled: true
min_stake: 1  # the smallest stake; a free game (0) is always allowed
max_stake:    # the largest stake; empty for no cap
fee_percent:  # the hall's share of a pot that is won; empty for the hall's own setting

players: 4       # the most at a table, 2-4
rounds: 3        # 1-15
turn_time: 20s   # then the die is kept
round_pause: 2s  # with every die shown

look:
  table: "#27594a"
  die: "#f7f1e3"
  pip: "#23262f"

# NAME|volume|pitch, played on the event of that name; empty plays nothing.
sounds:
  peeked: DICE|0.8|1
  shown: CHIME|0.6|1
