name: Poker
tagline: No-limit hold'em, until one player has it all.
guide:
  play:
    points: This is no-limit Texas hold'em. Everyone starts with {starting_points} {starting_points|point|points}, which exist only at this table.
    deal: Each hand gives you two cards of your own. Five shared cards follow, three and then one and one, with a round of betting before the first and after each.
    moves: On your turn, fold, check if there is nothing to match, call, or raise. A raise is at least the big blind and at least the last raise, unless it takes all you have.
    blinds: Two players post the blinds before the deal. The small blind starts at {small_blind}, the big blind is twice that, and both double every {hands_per_level} {hands_per_level|hand|hands}.
    clock: You have {turn_time:time} for each move. If it runs out, you check if that is free and otherwise fold.
    if_rabbit_enabled: When all but one fold, everyone sees the shared cards that would have come. They change nothing.
  win:
    hand: Win a hand by being the last who has not folded, or by showing the best five of your seven cards. Equal hands split it. If you are all-in, you can win from each rival only as much as you put in.
    order: From weakest to strongest, the hands are high card, pair, two pair, three of a kind, straight, flush, full house, four of a kind and straight flush.
    match: A player with no points is out, and whoever holds them all takes the pot. A match that drags on far past its last rise in the blinds is called off, and every stake goes back.
log:
  blinds_raised: The blinds rise to {small_blind}/{big_blind}.
  knocked_out: "{seat:player} is out, in place {place}."
  hand_begun: Hand {number}, with blinds of {small_blind}/{big_blind}. {button:player} has the button.
  posted: "{seat:player} posts {amount} as {blind:word}."
  hole_dealt: "{seat:player} is dealt {cards:card}."
  folded: "{seat:player} folds."
  checked: "{seat:player} checks."
  called: "{seat:player} calls {amount}."
  wagered: "{seat:player} bets {amount}."
  raised: "{seat:player} raises to {total}."
  went_all_in: "{seat:player} is all-in."
  bet_returned: "{seat:player} takes back {amount}, which nobody called."
  board_dealt: "{street:word}: {cards:card}."
  hole_shown: "{seat:player} shows {cards:card}."
  equity_shown: ""
  hand_named: "{seat:player} has {name:word}."
  pot_won: "{seat:player} wins {amount} from {label:word} with {name:word}."
  pot_taken: "{seat:player} wins {amount}, as everyone else has folded."
  rabbit_shown: "🐇 Rabbit Hunt: {cards:card}"
  hand_ended: ""
words:
  hand_limit: it ran past its limit of hands
  small_blind: the small blind
  big_blind: the big blind
  extra_blind: a blind to come back in
  preflop: Pre-flop
  flop: Flop
  turn: Turn
  river: River
  only_pot: the pot
  main_pot: the main pot
  side_pot: a side pot
  # The names of hands, and the ranks that go into them.
  high_card: "{first:word} high"
  pair: Pair of {first:word}
  two_pair: Two pair, {first:word} and {second:word}
  three_of_a_kind: Three of a kind, {first:word}
  straight: Straight, {first:word} high
  flush: Flush, {first:word} high
  full_house: Full house, {first:word} full of {second:word}
  four_of_a_kind: Four of a kind, {first:word}
  straight_flush: Straight flush, {first:word} high
  royal_flush: Royal flush
  kicker: "{first:word} kicker"
  two: Two
  three: Three
  four: Four
  five: Five
  six: Six
  seven: Seven
  eight: Eight
  nine: Nine
  ten: Ten
  jack: Jack
  queen: Queen
  king: King
  ace: Ace
  twos: Twos
  threes: Threes
  fours: Fours
  fives: Fives
  sixes: Sixes
  sevens: Sevens
  eights: Eights
  nines: Nines
  tens: Tens
  jacks: Jacks
  queens: Queens
  kings: Kings
  aces: Aces
ui:
  fold: Fold
  check: Check
  call: Call
  bet: Bet
  wager: Wager
  raise: Raise
  all_in: All-in
  moves: Your moves
  bet_size: Size of the bet
  amount: Amount
  presets:
    least: Min
    half_pot: ½ Pot
    two_thirds_pot: ⅔ Pot
    pot: Pot
    all_in: All-in
  discs:
    button: D
    small: SB
    big: BB
  disc_names:
    button: Dealer
    small: Small blind
    big: Big blind
  board: Shared cards
  rabbit: Rabbit Hunt
  pot: Pot
  main: Main
  side: Side
  hand: Hand {number}
  hand_name: "{name:word}"
  wins: "{name} wins {amount}"
  to_win: to win
  strength: Hand strength
  blinds_are: Blinds {small}/{big}
  blinds_rise: Blinds double in {hands} {hands|hand|hands}
  place: Place {place}
  remove: Remove {name}
  watching: You are watching.
  folded: You have folded.
  running_out: ⏳ ALL-IN — running out the board…
  all_in_waiting: ALL-IN — waiting for result.
  phases:
    run_out: All-in
    over: The hand is over
