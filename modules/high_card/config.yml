# High Card

enabled: true
min_stake: 1  # the smallest stake; a free game (0) is always allowed
max_stake:    # the largest stake; empty for no cap
fee_percent:  # the hall's share of a pot that is won; empty for the hall's own setting

best_of: 5         # odd, 1-15; tied rounds do not count
deal_time: 1500ms  # with both cards face down
peek_time: 1s      # with each player seeing only their own
round_pause: 2s    # with both face up

look:
  table: "#2b2f55"
  back: "#a63a46"   # of a face-down card
  face: "#f7f1e3"
  red: "#c9303a"    # hearts and diamonds
  black: "#23262f"  # clubs and spades

# NAME|volume|pitch, played on the event of that name; empty plays nothing.
sounds:
  dealt: CARD|0.8|1
  peeked: FLIP|0.6|1.2
  shown: FLIP|0.9|0.9
  round_won: CHIME|0.6|1
  round_tied: POP|0.5|0.8
