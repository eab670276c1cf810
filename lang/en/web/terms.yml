# A table's terms: the host's form, and the line that sums them up.
title: Terms
usual: The usual ones
reset: Back to the usual terms
other: Other
typed: "{what}: another value"
is_on: "Yes"
is_off: "No"
clock: Clock {clock}
turn: "{time} a turn"
unrated: Unrated
first_host: "{host} starts"
first_rival: "{host} does not start"
first_seated: Whoever sits first
own_first_host: You start
own_first_rival: Your rival starts
waits_offline: This table waits even while its players are offline.
names:
  turn_time: Time for each turn
  clock: Or a clock for all your moves
  first: Who starts
  rated: Rated
  rules: Variations
  draws: Draws by repetition or 50 moves
  size: Board size
  rows: Rows
  columns: Columns
  points: Points to win
  dice: Dice each
  wild_ones: Ones are wild
  best_of: Best of
  wins_needed: Rounds to win
  hand_size: Cards dealt
  starting_points: Starting points
  small_blind: First small blind
  hands_per_level: Hands before the blinds rise
  infinite: Old marks fade
  flor: With flor
values:
  first:
    random: At random
    host: I do
    rival: My rival
  draws:
    automatic: Automatic
    claimed: On a claim
  rules:
    none: None
hints:
  time: With an hour or more, you can play over days, and a turn that runs out loses.
  clock: Minutes each + seconds added for each move. If your clock runs out, you lose.
  rated: A free game that is not rated allows takebacks, where the game has them.
refused:
  time: Write a time of up to 14 days with its unit, like 45s, 2m, 12h or 5d.
  clock: Write a clock like 5+3, 10m or 90s+2s. It takes 1 second to 14 days, plus up to a day for each move.
