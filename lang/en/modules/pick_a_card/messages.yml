name: Pick a Card
tagline: Match the card in play, and empty your hand first.
guide:
  play:
    match: You start with {hand_size} {hand_size|card|cards}. On your turn, follow the top card by colour, number or action. A wild goes on anything, and you name its colour.
    draw: Or else draw one card. If it fits you may play it at once; otherwise pass.
    actions: A Skip passes over the next player. A Reverse changes the direction, and between two players is a Skip. After a +2 or a Wild +4 the next player draws that many and misses a turn. Nothing stacks, and there is no challenge.
    clock: You have {turn_time:time} for a whole turn. If it runs out, the first card that fits is played for you, or one is drawn.
  win:
    empty: The first player with no cards left wins the pot. There is nothing to call on your last card.
    limit: A match that reaches {max_moves} {max_moves|move|moves} is called off, and every stake goes back.
ui:
  one_left: Last card!
log:
  dealt: "{dealer:player} deals {count} {count|card|cards} each."
  received: "{seat:player} gets {cards:word}."
  turned_up: "The first card is {card:word}."
  played: "{seat:player} plays {cards:word}."
  named: "{seat:player} chooses {colour:word}."
  skipped: "{seat:player} misses a turn."
  reversed: Play changes direction.
  drew: "{seat:player} draws {count} {count|card|cards}."
  passed: "{seat:player} passes."
  penalised: "{seat:player} takes {count} penalty {count|card|cards}."
  reshuffled: The discards make a new pile of {count} {count|card|cards}.
  one_card_left: "{seat:player} has one card left!"
  revealed: Every hand is shown.
words:
  empty_hand: a hand is empty
  r: red
  g: green
  b: blue
  y: yellow
  r0: Red 0
  r1: Red 1
  r2: Red 2
  r3: Red 3
  r4: Red 4
  r5: Red 5
  r6: Red 6
  r7: Red 7
  r8: Red 8
  r9: Red 9
  rr: Red Reverse
  rs: Red Skip
  r+2: Red +2
  g0: Green 0
  g1: Green 1
  g2: Green 2
  g3: Green 3
  g4: Green 4
  g5: Green 5
  g6: Green 6
  g7: Green 7
  g8: Green 8
  g9: Green 9
  gr: Green Reverse
  gs: Green Skip
  g+2: Green +2
  b0: Blue 0
  b1: Blue 1
  b2: Blue 2
  b3: Blue 3
  b4: Blue 4
  b5: Blue 5
  b6: Blue 6
  b7: Blue 7
  b8: Blue 8
  b9: Blue 9
  br: Blue Reverse
  bs: Blue Skip
  b+2: Blue +2
  y0: Yellow 0
  y1: Yellow 1
  y2: Yellow 2
  y3: Yellow 3
  y4: Yellow 4
  y5: Yellow 5
  y6: Yellow 6
  y7: Yellow 7
  y8: Yellow 8
  y9: Yellow 9
  yr: Yellow Reverse
  ys: Yellow Skip
  y+2: Yellow +2
  w: Wild
  w+4: Wild +4
