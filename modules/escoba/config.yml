# Escoba

enabled: true
min_stake: 1  # the smallest stake; a free game (0) is always allowed
max_stake:    # the largest stake; empty for no cap
fee_percent:  # the hall's share of a pot that is won; empty for the hall's own setting

players: 4      # the most seats at a table, 2-4; everyone plays alone
points: 15      # to win, 1-31
turn_time: 30s  # then the largest capture is made, or the lowest card is played
hand_pause: 4s  # between hands, with the scoring shown

look:
  table: "#4a3a24"
  back: "#24507a"  # of a face-down card
  face: "#f7f1e3"
  clubs: "#3d7d3a"
  cups: "#c9303a"
  swords: "#2456a6"
  coins: "#c9901a"

# NAME|volume|pitch, played on the event of that name; empty plays nothing.
sounds:
  dealt: CARD|0.7|0.9
  played: CARD|0.8|1
  captured: CHIPS|0.6|1.2
  swept: WHOOSH|0.8|1
  scored: CHIME|0.5|1
