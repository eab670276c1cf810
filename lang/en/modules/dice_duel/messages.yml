name: Dice Duel
tagline: Two dice each, and nothing but luck.
guide:
  play:
    throw: In each round you both throw two dice, one after the other. You take it in turns to go first.
    clock: You have {turn_time:time} to throw. If it runs out, the dice are thrown for you, and fall just as they would have.
  win:
    round: The larger total takes the round. Doubles mean nothing, and equal totals are thrown again.
    match: The match is the best of {best_of}. Whoever takes more than half of those rounds wins the pot.
log:
  round_began: "Round {round}: {first:player} throws first."
  thrown: "{seat:player} throws {total} ({dice})."
ui:
  throw: Throw
  round: Round {round} · first to {wins_needed}
  tied: Equal totals. Throw again.
