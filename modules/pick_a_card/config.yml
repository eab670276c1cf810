# Pick a Card

enabled: true
min_stake: 1  # the smallest stake; a free game (0) is always allowed
max_stake:    # the largest stake; empty for no cap
fee_percent:  # the hall's share of a pot that is won; empty for the hall's own setting

players: 4       # the most seats at a table, 2-10
hand_size: 7     # cards dealt to each player, 1-10
turn_time: 20s   # for a whole turn; then the first card that fits is played, or one is drawn
max_moves: 2000  # a match that gets this long is called off and refunded, 1-20000

look:
  table: "#1f5c4a"
  back: "#23262f"  # of a face-down card, and the face of a wild
  red: "#e5484d"
  green: "#30a46c"
  blue: "#2f7de1"
  yellow: "#f5c542"

# NAME|volume|pitch, played on the event of that name; empty plays nothing.
sounds:
  dealt: CARD|0.7|0.9
  played: CARD|0.8|1
  drew: FLIP|0.6|1
  named: POP|0.6|1.2
  skipped: BUZZ|0.4|1.4
  reversed: WHOOSH|0.6|1
  penalised: DROP|0.7|0.8
  one_card_left: CHIME|0.8|1.3
