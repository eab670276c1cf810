name: Truco
tagline: Three cards, three tricks, and a great deal of bluff.
guide:
  play:
    tricks: Each hand gives you three cards of the Spanish deck, for up to three tricks. Play any card. The strongest takes the trick and leads the next. At a table for four, partners sit across.
    order: From the strongest down, the cards are the 1 of swords, 1 of clubs, 7 of swords, 7 of coins, 3s, 2s, the other 1s, 12s, 11s, 10s, the other 7s, 6s, 5s and 4s.
    truco: Call truco on your turn to make the hand worth 2 instead of 1. The rivals accept, decline, or raise to retruco (3), which your side may raise to vale cuatro (4). Declining gives up the hand at its earlier worth.
    envido: In the first trick, until truco is accepted, you may bet on the best count with envido (2 points), real envido (3) or falta envido (what the leading side still lacks). With two cards in one suit, add their numbers to 20; without such a pair, your best card counts. The 10, 11 and 12 count 0. Declining gives away what was bet before the last call, or 1.
    if_flor: Three cards of one suit are a flor, which counts 20 plus all three. It is called before anything else, scores 3, and leaves no envido. A rival with a flor may decline, accept for 4, or raise to contraflor (6) or contraflor al resto (what the leading side still lacks).
    unless_flor: This table plays without flor.
    deck: Going to the deck gives up the hand for your side. Before any card is played, it costs 1 more if envido was still open.
    clock: You have {turn_time:time} for each card, call or answer. If it runs out, you decline the call or play your weakest card.
  win:
    hand: Two tricks take the hand. With a tied trick, the first side to have won one takes it. Three ties, like equal counts, favour whoever comes first from the mano, the player who led the hand.
    match: The first side to reach {points} points wins at once, even in mid-hand. Partners share the pot equally, and if one resigns both lose.
ui:
  mano: Mano
  partner: Partner
  standing: Hand {number} · worth {worth} · game to {target}
  trick: Trick {number}
  tied: Tied
  envido: Envido {count}
  flor: Flor {count}
  call: "{call:word}!"
  count: I have {count}
  bet: "{call:word}: {accepted} if accepted, {declined} if declined"
  scored: "+{points} to {seats:player} for {cause:word}"
  accept: Accept
  decline: Decline
  deck: Go to deck
  order: Card order
  strongest: Strongest first
  held: in your hand
log:
  dealt: Hand {number} is dealt, and {mano:player} is mano.
  received: "{seat:player} gets {cards:word}."
  played: "{seat:player} plays the {card:word}."
  called: "{seat:player} calls {call:word}!"
  answered: "{seat:player}: “{call:word}.”"
  counted: "{seat:player} counts {count}."
  trick_won: "{seat:player} takes the trick."
  trick_tied: The trick is tied.
  scored: "{points} {points|point|points} to {seats:player} for {cause:word}."
words:
  points: a side reached the points
  accept: I accept
  decline: I decline
  deck: I go to the deck
  tricks: the tricks
  forfeit: the hand given up
  truco: truco
  retruco: retruco
  vale_cuatro: vale cuatro
  envido: envido
  real_envido: real envido
  falta_envido: falta envido
  flor: flor
  contraflor: contraflor
  contraflor_al_resto: contraflor al resto
  1b: 1 of clubs
  1c: 1 of cups
  1e: 1 of swords
  1o: 1 of coins
  2b: 2 of clubs
  2c: 2 of cups
  2e: 2 of swords
  2o: 2 of coins
  3b: 3 of clubs
  3c: 3 of cups
  3e: 3 of swords
  3o: 3 of coins
  4b: 4 of clubs
  4c: 4 of cups
  4e: 4 of swords
  4o: 4 of coins
  5b: 5 of clubs
  5c: 5 of cups
  5e: 5 of swords
  5o: 5 of coins
  6b: 6 of clubs
  6c: 6 of cups
  6e: 6 of swords
  6o: 6 of coins
  7b: 7 of clubs
  7c: 7 of cups
  7e: 7 of swords
  7o: 7 of coins
  10b: 10 of clubs
  10c: 10 of cups
  10e: 10 of swords
  10o: 10 of coins
  11b: 11 of clubs
  11c: 11 of cups
  11e: 11 of swords
  11o: 11 of coins
  12b: 12 of clubs
  12c: 12 of cups
  12e: 12 of swords
  12o: 12 of coins
