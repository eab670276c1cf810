# Seats, squares, cards and dice. Most of these are for screen readers.
you: You
winner: Winner
absent: Absent
empty_seat: Free seat
empty: empty
picked_up: picked up
can_land: the piece can move here
repeated: This position has stood {times} times. Once more is a draw.
draw_in: A draw in {moves} {moves|move|moves}, unless there is progress.
chips: "{amount|chip|chips}"
minus: "Lower: {what}"
plus: "Raise: {what}"
die: Die showing {face}
hidden_die: Hidden die
face_down: Face-down card
card: "{rank} of {suit}"
french:
  t: "10"
  j: Jack
  q: Queen
  k: King
  a: Ace
  suit_c: clubs
  suit_d: diamonds
  suit_h: hearts
  suit_s: spades
spanish:
  b: clubs
  c: cups
  e: swords
  o: coins
colours:
  r: Red
  g: Green
  b: Blue
  "y": Yellow
  w: Wild
  reverse: Reverse
  skip: Skip
