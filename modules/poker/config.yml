# Poker: a no-limit hold'em sit-and-go

enabled: true
min_stake: 1  # the smallest stake; a free game (0) is always allowed
max_stake:    # the largest stake; empty for no cap
fee_percent:  # the hall's share of a pot that is won; empty for the hall's own setting

players: 9             # the most seats at a table, 2 to 9
starting_points: 1000  # for each seat; points exist only in the match
small_blind: 10        # in the first hands; the big blind is twice this
hands_per_level: 8     # the blinds double after this many hands
rabbit_enabled: false  # when all but one fold, show the cards that would have come

turn_time: 30s        # then the player checks if that is free, and otherwise folds
hand_pause: 4s        # between hands
runout_pause: 1500ms  # before each street, once nobody can bet any more

look:
  felt: "#1c6b4b"
  rail: "#3b2a20"
  card_back: "#8f2433"
  chip: "#e3b341"
  button: "#f4f1e8"  # the dealer's disc

# NAME|volume|pitch, played on the event of that name; empty plays nothing.
sounds:
  hand_begun: CARD|0.7|1
  board_dealt: FLIP|0.8|1
  hole_shown: FLIP|0.6|1.2
  folded: WHOOSH|0.4|1.2
  checked: CLICK|0.6|0.6
  called: CHIPS|0.6|1
  wagered: CHIPS|0.8|1.1
  raised: CHIPS|0.9|1.2
  went_all_in: BOOM|0.4|1.4
  pot_won: CHIME|0.7|1
  pot_taken: CHIPS|0.7|0.8
  rabbit_shown: POP|0.6|1
  blinds_raised: CHIME|0.5|1.5
