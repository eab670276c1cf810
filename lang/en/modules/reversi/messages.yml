name: Reversi
tagline: Outflank, flip and turn the board your colour.
guide:
  play:
    move: Black goes first. Place a disc so that a straight, unbroken run of rival discs lies between it and another of yours. Every such run turns to your colour, in all eight directions.
    pass: A move must flip at least one disc. If you have none, your turn is skipped; you cannot pass by choice.
    clock: You have {turn_time:time} for each move. If it runs out, a square is picked for you at random.
  win:
    discs: The match ends when neither player can move, even if squares are left. Whoever has more discs wins the pot.
    draw: Equal counts are a draw, and both stakes go back.
log:
  placed: "{seat:player} plays {square} and flips {flipped}."
  passed: "{seat:player} has no move and is skipped."
words:
  discs: the discs are counted
ui:
  first: Black
  second: White
  hint: you can play here
  again: "{seat:player} has no move. Play again"
