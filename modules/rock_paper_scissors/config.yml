# Rock Paper Scissors

enabled: true
min_stake: 1  # the smallest stake; a free game (0) is always allowed
max_stake:    # the largest stake; empty for no cap
fee_percent:  # the hall's share of a pot that is won; empty for the hall's own setting

wins_needed: 2   # rounds that win the match, 1-10
turn_time: 10s   # one clock for both players; then a random pick is made
round_pause: 2s  # with both picks shown

look:
  table: "#2b2f55"
  rock: "#9aa3b2"
  paper: "#f7f1e3"
  scissors: "#ef6f6c"

# NAME|volume|pitch, played on the event of that name; empty plays nothing.
sounds:
  picked: CLICK|0.6|1
  shown: WHOOSH|0.7|1.2
  round_won: CHIME|0.6|1
  round_tied: POP|0.5|0.8
