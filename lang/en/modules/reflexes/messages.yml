name: Reflexes
tagline: Wait for the light, then be first.
guide:
  play:
    wait: Each round starts in the dark. After a random wait, between {min_wait:time} and {max_wait:time}, both targets light at once. Hit yours as fast as you can.
    clock: The light stays on for {react_time:time}. If nobody reacts, the round is played again.
    timing: The hall times each hit as it arrives, so a slow connection counts against you.
  win:
    round: The first hit after the light takes the round. A hit in the dark is a false start, and hands the round to your rival.
    match: The first to take {wins_needed} {wins_needed|round|rounds} wins the pot.
log:
  darkened: The targets go dark.
  lit: The targets light up.
  clicked: "{seat:player} reacts in {reaction_ms} ms."
  false_start: "{seat:player} makes a false start."
ui:
  target: Target
  dark: Wait…
  lit: NOW!
  clicked: "{time_ms} ms"
  false_start: FALSE START
  missed: Too slow
  status_dark: Wait for the light
  status_lit: Now!
  status_clicked: "{seat:player} was first"
  status_false_start: "{seat:player} went too soon"
  status_missed: Nobody reacted
  times: Reaction times of {seat:player}
  hint: Hit your target, or press Space.
  hint_touch: Tap your target.
