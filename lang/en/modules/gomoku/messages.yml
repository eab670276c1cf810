name: Gomoku
tagline: Five stones in a line, before your rival sees them coming.
guide:
  play:
    move: Take turns placing a stone on any empty point of the {size}×{size} board. Black goes first. Stones never move, and no shape is forbidden.
    clock: You have {turn_time:time} for each move. If it runs out, a point is picked for you at random.
  win:
    line: Five or more of your stones in an unbroken line win the pot, whether across, upright or slanting.
    draw: If the board fills with no such line, it is a draw and both stakes go back.
log:
  placed: "{seat:player} places a stone on {square}."
words:
  line: five in a line
ui:
  first: Black
  second: White
  confirm: Tap {square} again to place your stone.
