name: Escoba
tagline: Make fifteen, and sweep the table.
guide:
  play:
    deal: Everyone gets three cards of the Spanish deck, and four go face up on the table. When all hands are empty, three more each are dealt, until the deck is gone.
    capture: On your turn, make fifteen from one card of your own and any on the table, and capture them all. A card that can capture nothing is left on the table instead.
    values: Cards 1 to 7 count their number. The 10, 11 and 12 count 8, 9 and 10.
    sweep: Clearing the table is an escoba. If the four opening cards make 15 or 30, the dealer takes them for one escoba or two. What is left at the end goes to whoever captured last, and is no escoba.
    clock: You have {turn_time:time} for each move. If it runs out, you make your largest capture or else play your lowest card.
  win:
    hand: At the end of a hand, each escoba scores 1. So does the 7 of coins, and so does having taken more cards, more coins or more sevens than anyone else. A shared lead scores nothing.
    match: Whoever is ahead after a hand, with {points} {points|point|points} or more, wins the pot. If the lead is shared, everyone plays another hand.
ui:
  table: Cards on the table
  dealer: Dealer
  standing: Hand {number} · game to {target}
  pick_yours: Pick a card from your hand.
  pick_table: "{sum} so far. Pick table cards worth {missing} more."
  too_much: "{sum} is over fifteen."
  fifteen: Fifteen!
  takes_nothing: That card takes nothing.
  lay: Lay it down
  swept: Escoba!
  last: "{seat:player} took"
  sheet: Hand {number}
  escobas: Escobas
  most_cards: Cards
  most_coins: Coins
  seven_of_coins: 7 of coins
  most_sevens: Sevens
log:
  opened: "{dealer:player} opens hand {number} with {table:word} on the table."
  dealt: Everyone gets three cards, and {stock} are left to deal.
  received: "{seat:player} gets {cards:word}."
  played: "{seat:player} leaves the {card:word} on the table."
  captured: "{seat:player} captures {taken:word} with the {card:word}."
  collected: "{seat:player} collects {taken:word} from the table."
  swept: "{seat:player} sweeps the table for {escobas} {escobas|escoba|escobas}!"
  scored: "{seat:player} scores {points} for {cause:word}."
words:
  points: a player reached the points
  capture: Capture
  escobas: escobas
  most_cards: the most cards
  most_coins: the most coins
  seven_of_coins: the 7 of coins
  most_sevens: the most sevens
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
