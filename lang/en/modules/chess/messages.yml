name: Chess
tagline: Sixty-four squares, and one king to trap.
guide:
  play:
    move: Colours are drawn at random unless the host chooses, and White goes first. No move may leave your own king under attack.
    pieces: Rooks move along rows and columns, bishops along diagonals, and the queen along both. The king moves one square, and knights leap in an L. Pawns go one square forwards, or two from their start, and capture diagonally.
    special: Castling and en passant are allowed. A pawn that reaches the far row becomes a queen, rook, bishop or knight, as you choose.
    clock: You have {turn_time:time} for each move. If it runs out, a move is picked for you at random.
  win:
    mate: Checkmate wins the pot. Attack the rival king so that no move can save it.
    draw: It is a draw, and both stakes go back, by agreement, on stalemate, or when too few pieces are left to mate. It is also a draw if you resign, or lose on time, against a side that cannot mate.
    if_draws_has_automatic: The game is drawn at once when the same position stands for the third time, or after 50 moves each with no capture and no pawn moved.
    if_draws_has_claimed: Either player may claim a draw when the same position stands for the third time, or after 50 moves each with no capture and no pawn moved. The fifth time, or 75 such moves, ends the game unasked.
log:
  moved: "{seat:player} moves from {origin} to {square}: {san}."
  captured: "{seat:player} takes {piece:word} on {square}."
  castled: "{seat:player} castles."
  promoted: The pawn on {square} becomes {piece:word}.
  checked: "{seat:player} is in check."
words:
  pawn: a pawn
  knight: a knight
  bishop: a bishop
  rook: a rook
  queen: a queen
  king: the king
  checkmate: checkmate
  stalemate: stalemate
  material: too few pieces to mate
  repetition: the same position three times
  no_progress: 50 moves with no capture and no pawn moved
ui:
  first: White
  second: Black
  white_pawn: white pawn
  white_knight: white knight
  white_bishop: white bishop
  white_rook: white rook
  white_queen: white queen
  white_king: white king
  black_pawn: black pawn
  black_knight: black knight
  black_bishop: black bishop
  black_rook: black rook
  black_queen: black queen
  black_king: black king
  moved: "{seat:player} moves {piece:word} from {origin} to {square}."
  in_check: "Your move: you are in check"
  premove: "Premove: {origin}–{square}"
  premove_dropped: Your premove is not legal.
  promote: What does the pawn become?
  taken: "Taken by {seat:player}: {pieces}"
