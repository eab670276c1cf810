name: Twenty-One
tagline: Get closer to 21 than your rival, without going over.
guide:
  play:
    deal: You start with two cards, one shown and one that your rival cannot see. There is no dealer.
    turns: Take turns to hit, for one more card face up, or to stand, which is final. On 21 you stand without being asked.
    values: Jacks, queens and kings count 10. An ace counts 11, or 1 if 11 would take you over.
    clock: You have {turn_time:time} for each move. If it runs out, you hit on 16 or less and otherwise stand.
  win:
    bust: Go over 21 and you lose at once.
    total: Once both have stood, the hole cards turn over and the higher total takes the pot. A 21 of two cards beats a longer one; any other tie is a draw.
ui:
  total: Total
  showing: Showing
  stands: Stands
  bust: Bust
  hole: Only you can see your first card.
  motto: Closest to 21 wins
log:
  dealt: "{seat:player} is dealt {card:card} face up."
  peeked: "{seat:player} has {card:card} in the hole."
  hit: "{seat:player} hits, and gets {card:card}."
  stood: "{seat:player} stands."
  busted: "{seat:player} goes over 21."
  shown: "{seat:player} shows {cards:card}, for {total}."
words:
  hit: Hit
  stand: Stand
  bust: a hand went over 21
  higher_total: the higher total wins
  two_card_21: a 21 of two cards wins
  equal_totals: the totals are equal
