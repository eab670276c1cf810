name: "GAME_NAME"
tagline: Keep your die, or throw it again.
guide:
  play:
    throw: Each round, everybody throws one die that only they can see. Keep it, or throw it once more.
    clock: You have {turn_time:time} to choose. After that, your die is kept.
  win:
    points: The highest die scores a point, and so do all that tie with it. Most points after {rounds} {rounds|round|rounds} wins.
ui:
  round: Round {round} of {rounds}
  keep: Keep
  throw: Throw again
  option_rounds: Rounds
log:
  round_began: Round {round} begins.
  peeked: "{seat:player} throws a {face}."
  chose: "{seat:player} {choice:word}."
  shown: "The dice are shown: {faces}."
words:
  keep: keeps the die
  throw: throws again
  points: the last round is scored
