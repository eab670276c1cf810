name: Generala
tagline: Five dice, three throws and eleven rows to fill.
guide:
  play:
    throw: On your turn, throw five dice up to three times. Between throws, keep any that you like and throw the rest.
    score: After any throw you may end the turn by filling one free row of your card. Dice that do not fit the row score 0 there.
    clock: You have {turn_time:time} for each throw or score. If it runs out, your first throw is made for you or, after that, the row that pays most is filled.
  win:
    numbers: Rows 1 to 6 pay the sum of the dice that show that number.
    hands: A straight (1-2-3-4-5, 2-3-4-5-6 or 3-4-5-6-1) pays 20, a full house 30 and a poker, four of a kind, 40. Each pays 5 more when served, that is, scored on the first throw.
    generala: Five of a kind is a generala and pays 50. Once you have scored one, a second pays 100 as the double. A served generala wins the match on the spot.
    total: Otherwise the highest total after eleven rounds wins the pot. Equal top totals share it, and if everyone ties the stakes go back.
log:
  kept: "{seat:player} keeps {dice}."
  thrown: "{seat:player} throws {dice}."
  scored: "{seat:player} scores {points} for {row:word}."
words:
  "1": ones
  "2": twos
  "3": threes
  "4": fours
  "5": fives
  "6": sixes
  straight: straight
  full: full house
  poker: poker
  generala: generala
  double: double generala
  cards_full: every scorecard is full
  served_generala: a generala on the first throw
ui:
  card: Scorecard
  round: Round {round}/{rounds}
  double: Double
  total: Total
  score: Score {points} for {row:word}
  throw: Throw
  left: "{throws_left} {throws_left|throw|throws} left"
  hold: Hold dice or pick a row · {throws_left} {throws_left|throw|throws} left
  pick_row: Pick a row to score
