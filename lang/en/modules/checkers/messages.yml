name: Checkers
tagline: Jump, crown and clear the board.
guide:
  play:
    move: Dark goes first. A man moves one square diagonally forwards. On the far row it is crowned, and that ends its move. A king moves one square along any diagonal.
    capture: Capture by jumping a rival piece onto the empty square beyond; men jump forwards only. If you can capture, you must, and the piece keeps jumping while it can. Where there are several chains, any will do.
    clock: You have {turn_time:time} for each move. If it runs out, a move is picked for you at random.
  win:
    stuck: Take or block every rival piece to win the pot. A player who cannot move loses.
    draw: It is a draw, and both stakes go back, when the same position stands for the third time, or after {draw_moves} moves each with no capture and no man moved.
log:
  stepped: "{seat:player} moves from {origin} to {square}."
  jumped: "{seat:player} jumps from {origin} and takes {captured}."
  crowned: "{seat:player} crowns a king on {square}."
words:
  no_pieces: the last piece is taken
  blocked: no piece can move
  repetition: the same position three times
  no_progress: too long with no capture and no man moved
ui:
  first: Dark
  second: Light
  first_man: dark man
  first_king: dark king
  second_man: light man
  second_king: light king
  must_capture: "Your move: you must capture"
