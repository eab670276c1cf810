name: Tic-Tac-Toe
tagline: Three in a row, with nowhere to hide.
guide:
  play:
    move: Take turns marking an empty square. X goes first.
    if_infinite: You keep only your last three marks, so a fourth removes your oldest. Until it goes, that fading mark still fills its square and still counts in a line.
    clock: You have {turn_time:time} for each move. If it runs out, a square is picked for you at random.
  win:
    line: Three of your marks in a row, a column or a diagonal win the pot.
    if_infinite: After {max_moves} moves in all with no line, it is a draw and both stakes go back.
    unless_infinite: If the board fills with no line, it is a draw and both stakes go back.
log:
  marked: "{seat:player} marks {square}."
  faded: The mark on {square} fades away.
words:
  line: three in a row
  no_line: the moves ran out with no line
ui:
  fading: "{sign}, about to vanish"
  moves_left: "{moves} {moves|move|moves} until a draw"
