# What the card games share.
your_hand: Your hand
hand_of: Hand of {name}
draw: Draw
draw_pile: Draw a card
pass: Pass
next: Next
skipped: Skipped
passed: Passes
in_play: Colour in play
top: Card in play
no_colour: No colour yet
choose_colour: Choose the colour.
how_many: How many do you play?
copies: Play {copies}
play_or_draw: Play a card, or draw one.
must_draw: Nothing fits. Draw a card.
play_or_pass: Play the card you drew, or pass.
must_pass: Now pass.
