# Texts that every game shares. A game's own messages.yml may reword any of them.
language: English
log:
  automatic: An automatic move is made for {seat:player}.
  resigned: "{seat:player} resigns."
  joined: "{seat:player} joins the match."
  resumed: Play resumes after an outage, and the turn starts afresh.
  ended: "The match ends: {reason:word}."
  called_off: "The match is called off, and every stake goes back: {reason:word}."
  round_won: "{seat:player} takes the round."
  round_tied: Nobody takes the round.
words:
  decimal_mark: "."
  resigned: resignation
  rounds: enough rounds won
  board_full: the board is full
  last_one_in: one player is left
  time_limit: it ran past its time limit
  move_limit: it ran past its limit of moves
  outage: the hall was away for too long
  rules_error: the game's rules failed
  replay_mismatch: its log no longer replays
  admin: an admin stopped it
