# Twenty-One

enabled: true
min_stake: 1  # the smallest stake; a free game (0) is always allowed
max_stake:    # the largest stake; empty for no cap
fee_percent:  # the hall's share of a pot that is won; empty for the hall's own setting

turn_time: 20s  # then the player hits on 16 or less, and otherwise stands

look:
  table: "#1f5c4a"
  back: "#2456a6"   # of a face-down card
  face: "#f7f1e3"
  red: "#c9303a"    # hearts and diamonds
  black: "#23262f"  # clubs and spades

# NAME|volume|pitch, played on the event of that name; empty plays nothing.
sounds:
  dealt: CARD|0.7|0.9
  hit: CARD|0.8|1
  stood: CLICK|0.6|0.8
  busted: BUZZ|0.6|0.7
  shown: FLIP|0.8|1
