# Dice Duel

enabled: true
min_stake: 1  # the smallest stake; a free game (0) is always allowed
max_stake:    # the largest stake; empty for no cap
fee_percent:  # the hall's share of a pot that is won; empty for the hall's own setting

best_of: 3       # an odd number of rounds, 1-15; most of them win the match
turn_time: 10s   # then the dice are thrown for the player
round_pause: 2s  # after both have thrown

look:
  table: "#1d5a6b"
  first: "#e5484d"   # the dice of the first seat
  second: "#3e8bff"
  pip: "#ffffff"

# NAME|volume|pitch, played on the event of that name; empty plays nothing.
sounds:
  thrown: DICE|0.8|1
  round_won: CHIME|0.6|1
  round_tied: POP|0.5|0.8
