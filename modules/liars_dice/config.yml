# Liar's Dice

enabled: true
min_stake: 1  # the smallest stake; a free game (0) is always allowed
max_stake:    # the largest stake; empty for no cap
fee_percent:  # the hall's share of a pot that is won; empty for the hall's own setting

players: 6        # the most seats at a table, 2-6
dice: 5           # each player starts with this many, 1-6
wild_ones: false  # true lets a one stand in for whichever face is bid
turn_time: 30s    # then the bid is challenged; an opener bids a single 1
reveal_time: 4s   # the pause with the cups lifted

look:
  table: "#1f5c4a"
  cup: "#7a4a2b"
  die: "#f7f1e3"
  pip: "#23262f"
  counted: "#f5c542"  # the dice that count towards a challenged bid

# NAME|volume|pitch, played on the event of that name; empty plays nothing.
sounds:
  shaken: DICE|0.8|1
  bid: CLICK|0.6|1
  challenged: FLIP|0.9|0.8
  die_lost: DROP|0.7|0.8
  knocked_out: BUZZ|0.5|0.8
