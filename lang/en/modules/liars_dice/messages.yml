name: Liar's Dice
tagline: Bid on dice you cannot see, and call the bluff.
guide:
  play:
    cups: Everyone starts with {dice} {dice|die|dice}, thrown under a cup. You see only your own.
    bid: A bid such as "three fives" claims at least that many on the whole table. On your turn, beat the last bid with more dice of any face or as many of a higher face, or else call it a lie.
    if_wild_ones: Ones are wild, and count towards a bid on any face. They are still the lowest face to bid.
    unless_wild_ones: Ones are not wild. They are simply the lowest face.
    clock: You have {turn_time:time} for each move. If it runs out, you call the last bid a lie or, if you are opening, bid a single 1.
  win:
    challenge: A call lifts every cup. If the bid holds, the caller loses a die; if not, the bidder does. The loser opens the next round.
    last: With no dice left you are out. The last player with dice wins the pot.
log:
  shaken: "The cups are shaken, and {opener:player} opens."
  peeked: "Under the cup of {seat:player}: {dice}."
  bid: "{seat:player} bids {quantity} {quantity|die|dice} showing {face}."
  challenged: "{seat:player} calls {bidder:player} a liar. The table has {found} of the {quantity} claimed."
  die_lost: "{seat:player} loses a die, and has {left} left."
  knocked_out: "{seat:player} is out."
  round_voided: The round is dropped, and its dice stay unseen.
ui:
  bids: "{seat:player} bids"
  no_bid: No bid yet
  in_play: "{dice} {dice|die|dice} in play"
  wild: ones are wild
  dice: "{dice} {dice|die|dice}"
  held: The bid holds, with {found}. {loser:player} loses a die.
  lie: "A lie: the table has {found}. {loser:player} loses a die."
  quantity: How many
  face: Face
  bid: Bid
  liar: Liar!
