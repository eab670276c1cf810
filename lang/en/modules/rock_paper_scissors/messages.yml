name: Rock Paper Scissors
tagline: Three hands, and one rival to outguess.
guide:
  play:
    pick: You both pick rock, paper or scissors at the same time. A pick is final, and stays hidden until both are in.
    clock: You have {turn_time:time} to pick. If it runs out, a pick is made for you at random.
  win:
    round: Rock beats scissors, scissors beat paper, and paper beats rock. Equal picks are played again.
    match: The first to take {wins_needed} {wins_needed|round|rounds} wins the pot.
log:
  picked: "{seat:player} has picked."
  sealed: ""
  shown: "The hands open: {picks:word}."
words:
  rock: rock
  paper: paper
  scissors: scissors
ui:
  thinking: Choosing…
  picked: Ready
  first_to: First to {wins_needed}
  won: "{seat:player} has won {rounds} {rounds|round|rounds}"
