name: Four in a Row
tagline: Drop, block and line up four.
guide:
  play:
    move: Take turns dropping a piece into one of the seven columns. It lands on the lowest free row.
    clock: You have {turn_time:time} for each move. If it runs out, a column is picked for you at random.
  win:
    line: Four of your pieces in a line win the pot, whether across, upright or slanting.
    draw: If the board fills with no such line, it is a draw and both stakes go back.
log:
  dropped: "{seat:player} drops a piece on {square}."
words:
  line: four in a line
