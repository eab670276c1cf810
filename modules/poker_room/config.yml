# The poker cash room: no-limit hold'em for chips from the wallet

enabled: true  # off closes every room
min_stake: 1   # these three do not apply: a room has no stake and no fee
max_stake:
fee_percent: 0

default_room: MonteCarlo  # a name is 2 to 20 of A-Z, a-z, 0-9, _ and -
rooms: []                 # up to 50 more, like [LasVegas, Macau]
seats: 9                  # 2 to 9

starting_stack: 1000     # the default buy-in, a free rebuy, and a bot's stack
max_buy_in: 0            # 0 for no cap
free_rebuy: true         # the house stakes a player with no chips, and takes that back when they leave
free_rebuys_a_day: 3     # for each player in 24 hours, over all rooms; up to 100
small_blind: 5
big_blind: 10
blinds_by_players: true  # seated players may change the blinds; the admin always may
max_big_blind: 200

turn_time: 30s         # then the player checks if that is free, and otherwise folds
missed_turns: 3        # this many in a row set a player away
away_limit: 600s       # then an away player is stood up; only being dealt a hand resets it
disconnect_grace: 15s  # a lost connection changes nothing for this long
reconnect_time: 120s   # from losing the connection until the player is stood up
hand_pause: 4s         # between hands
runout_pause: 1500ms   # before each street, once nobody can bet any more
kick_block: 300s       # a kicked player may not sit in that room for this long
history_hands: 50      # how many hands each player's list keeps, up to 200

bots_allowed: true
bots_add_by_players: true  # off leaves adding bots to the admin
bot_winnings_a_day: 10000  # bots leave whoever has won this much from them in a room today (UTC); 0 for no cap
bot_styles_enabled: true   # off makes every bot play alike, at one pace

rabbit_enabled: true      # when all but one fold, show the cards that would have come
rabbit_sound: true
rabbit_time: 3500ms       # the next hand waits this long for them
hand_meter_enabled: true  # a live player sees how strong their hand is
table_info_enabled: true  # everyone sees how many players and bots are seated
equity_samples: 2000      # boards tried for an all-in before the flop, 100 to 10000
meter_samples: 300        # deals tried for the meter, 50 to 5000

look:
  felt: "#1c6b4b"
  rail: "#3b2a20"
  card_back: "#1f3f8f"
  chip: "#e3b341"
  button: "#f4f1e8"  # the dealer's disc

# NAME|volume|pitch, played on the event of that name; empty plays nothing.
sounds:
  sat: CHIPS|0.5|0.9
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
  blinds_set: CHIME|0.5|1.5
