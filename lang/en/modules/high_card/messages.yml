name: High Card
tagline: One card each. No clicks, only nerves.
guide:
  play:
    deal: There is nothing to play. Each round, a fresh shuffle gives both players one card, face down.
    flip: After {deal_time:time} you see your own, and {peek_time:time} later both are turned up.
  win:
    round: The higher rank takes the round, with aces high. Suits do not count, and equal ranks are dealt again.
    match: The match is the best of {best_of} {best_of|round|rounds}. Whoever first wins more than half takes the pot.
ui:
  round: Round {round}
  first_to: First to {needed}
  deal: The cards are down…
  peek: That is yours. And theirs?
  peek_watched: Each player takes a look…
  won: You take the round.
  taken: "{seat:player} takes the round."
  tied: A tie. Deal again.
  earlier: Earlier rounds
log:
  dealt: Round {round} is dealt.
  peeked: "{seat:player} holds {card:card}."
  shown: "The cards are turned up: {cards:card}."
