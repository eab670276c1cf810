# Generala

enabled: true
min_stake: 1  # the smallest stake; a free game (0) is always allowed
max_stake:    # the largest stake; empty for no cap
fee_percent:  # the hall's share of a pot that is won; empty for the hall's own setting

players: 6      # the most seats at a table, 2-6
turn_time: 20s  # for each throw or score; then the first throw is made, or the best row is scored

look:
  table: "#6b2737"
  die: "#f7f1e3"
  pip: "#23262f"
  held: "#f5c542"  # marks the dice that are kept back
  card: "#fbf6e9"  # the scorecard
  ink: "#2a3a66"

# NAME|volume|pitch, played on the event of that name; empty plays nothing.
sounds:
  kept: CLICK|0.5|1.2
  thrown: DICE|0.8|1
  scored: CHIME|0.6|1
