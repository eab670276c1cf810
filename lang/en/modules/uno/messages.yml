name: Uno
tagline: Shed your cards, pass the penalty on, and call the bluff.
guide:
  play:
    match: You start with {hand_size} {hand_size|card|cards}. On your turn, play one with the colour or the figure of the top card, or play a wild and choose the colour.
    unless_default_rules_has_loose_draw: Or else draw one card and pass. The card you draw must wait for your next turn.
    if_default_rules_has_loose_draw: Or else draw one card. If it fits you may play it at once; otherwise pass.
    actions: A Skip passes over the next player. A Reverse changes the direction, and between two players is a Skip. A +2 or a Wild +4 puts a penalty on the next player, who draws it all and loses the turn.
    challenge: A Wild +4 is a bluff if its player held the colour in play. If it began the penalty you face, you may challenge it and see that hand. A bluffer draws the penalty instead of you; if you are wrong, you draw two more.
    if_default_rules_has_chainable: "Chainable: answer a +2 with any +2, or either penalty card with a Wild +4. The total moves on to the next player."
    if_default_rules_has_reversible: "Reversible: a Reverse of the penalty's colour sends it back, and any Reverse returns it again."
    if_default_rules_has_skippable: "Skippable: a Skip of the penalty's colour hands it to the next player, and any Skip hands it on again."
    if_default_rules_has_cancelable: "Cancelable: a Skip of the penalty's colour wipes it out, and nobody draws."
    if_default_rules_has_multiple: "Multiple: identical cards may go down together. Penalties add up; Skips and Reverses act once."
    if_default_rules_has_unlimited: "Unlimited: every card is a fresh pick from the whole deck, so counting cards tells you nothing."
    start: The deal comes {start_delay:time} after a second player sits down, or as soon as the table is full.
    if_late_join: You may also join a match in play, for the same stake. You get a hand of the average size, and play last.
    clock: You have {turn_time:time} for a whole turn. If it runs out, you take any penalty; otherwise the first card that fits is played for you, or one is drawn.
  win:
    empty: The first player with no cards left wins the pot. Your last card is announced for you.
    score: The winner scores the cards left in the other hands, with numbers at face value, actions at 20 and wilds at 50. The score does not change the pot.
    limit: A match that reaches {max_moves} {max_moves|move|moves} is called off, and every stake goes back.
ui:
  challenge: Challenge
  take: Take {count}
  facing: "{seat:player} must answer or take {count}."
  you_face: Answer the penalty, or take {count} cards.
  you_must_take: You face a penalty of {count} cards.
  may_challenge: Was that +4 a bluff? Challenge {seat:player}, or take {count}.
  shown: "{seat:player} held"
  one_left: Uno!
  bluff: Bluff!
  honest: No bluff
  cancelled: Cancelled
  joined: Dealt in
  score: The winner scores {score}.
  join: Join this game
  join_for: Join for {stake} {stake|chip|chips}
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
  one_card_left: "{seat:player} has one card left. Uno!"
  revealed: Every hand is shown.
  threatened: "{seat:player} faces a penalty of {count} cards."
  cancelled: "{seat:player} cancels the penalty of {count} cards."
  challenged: "{seat:player} challenges {accused:player}: {verdict:word}."
  hand_shown: "{seat:player} shows you {cards:word}."
  dealt_in: "{seat:player} is dealt in with {count} {count|card|cards}."
  scored: "{seat:player} scores {score} {score|point|points}."
words:
  bluff: it was a bluff
  honest: it was no bluff
  strict: Strict rules
  cancelable: Cancelable
  chainable: Chainable
  loose_draw: Loose draw
  multiple: Multiple
  reversible: Reversible
  skippable: Skippable
  unlimited: Unlimited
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
