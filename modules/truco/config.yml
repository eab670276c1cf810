# Truco

enabled: true
min_stake: 1  # the smallest stake; a free game (0) is always allowed
max_stake:    # the largest stake; empty for no cap
fee_percent:  # the hall's share of a pot that is won; empty for the hall's own setting

players: 4      # the most seats at a table: 2, or 4 to allow two pairs
points: 15      # to win, 5-40; 30 is the long game
flor: false     # true lets a hand that is all one suit call flor
turn_time: 30s  # then a call is declined, or the weakest card is played
hand_pause: 3s  # between hands

look:
  table: "#27553a"
  back: "#7a2e2e"  # of a face-down card
  face: "#f7f1e3"
  clubs: "#3d7d3a"
  cups: "#c9303a"
  swords: "#2456a6"
  coins: "#c9901a"
  first_side: "#7cc4ff"  # marks the partners at a table for four
  second_side: "#ffb066"

# NAME|volume|pitch, played on the event of that name; empty plays nothing.
sounds:
  dealt: CARD|0.7|0.9
  played: CARD|0.8|1
  called: BOOM|0.5|1.5
  answered: CLICK|0.6|1
  trick_won: POP|0.5|1.1
  scored: CHIME|0.6|1
