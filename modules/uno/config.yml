# Uno

enabled: true
min_stake: 1  # the smallest stake; a free game (0) is always allowed
max_stake:    # the largest stake; empty for no cap
fee_percent:  # the hall's share of a pot that is won; empty for the hall's own setting

players: 10       # the most seats at a table, 2-10
hand_size: 7      # cards dealt to each player, 1-10
turn_time: 30s    # for a whole turn; then the first card that fits is played, or one is drawn
max_moves: 2000   # a match that gets this long is called off and refunded, 1-20000
start_delay: 20s  # from the second player sitting down to the deal; a bare number is seconds
late_join: true   # players may pay the stake and join a match in play

# The variations for a table whose host names none. They all mix, but for skippable with cancelable.
#   cancelable  a skip wipes out a penalty
#   chainable   a penalty card adds to a penalty and passes it on
#   loose_draw  a card may be played as soon as it is drawn
#   multiple    identical cards may go down together
#   reversible  a reverse sends a penalty back
#   skippable   a skip hands a penalty to the next player
#   unlimited   every card is a fresh pick from the whole deck
default_rules: none

# The command words on IRC: letters and digits, all different. Logs always use the default words.
trigger_create: uno
trigger_join: jo
trigger_play: pl
trigger_draw: pe
trigger_pass: pa
trigger_choose: co
trigger_challenge: ch
trigger_show_cards: ca
trigger_show_discard: cd
trigger_show_order: od
trigger_show_time: ti
trigger_show_turn: tu

look:
  table: "#5a1f2b"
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
  threatened: TICK|0.7|0.7
  cancelled: POP|0.7|0.8
  challenged: BOOM|0.5|1.4
