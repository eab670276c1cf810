name: Poker Room
tagline: No-limit hold'em for your own chips. Sit down and leave when you like.
borrows: poker
guide:
  play:
    sit: This is no-limit Texas hold'em for the chips in your wallet. Take a free seat with {starting_stack} {starting_stack|chip|chips}, or an amount of your own, and you are dealt into the next hand whose deck is not yet sealed.
    deal: Each hand gives you two cards of your own. Five shared cards follow, three and then one and one, with a round of betting before the first and after each.
    moves: On your turn, fold, check if there is nothing to match, call, or raise. While you wait you can choose Check/Fold or Call any, which nobody else sees.
    blinds: The blinds start at {small_blind}/{big_blind}.
    if_blinds_by_players: Any seated player may change them for the next hand, up to a big blind of {max_big_blind}. Nobody can raise it above a fifth of their own stack, and a raise lapses if its maker sits that hand out.
    clock: You have {turn_time:time} for each move. If it runs out, you check if that is free and otherwise fold. After {missed_turns} missed {missed_turns|turn|turns} in a row you are set away.
    away: While away you keep your seat for {away_limit:time}, and only being dealt a hand resets that time. To come back, post a big blind at once or wait until it reaches you.
    offline: If your connection drops, nothing happens for {disconnect_grace:time}. Then you check if that is free and otherwise fold. Your seat is kept for {reconnect_time:time}.
    if_bots_allowed: Bots can fill the free seats. A person can always take a bot's seat, once its hand is over.
    if_bot_winnings_a_day: Once you have won {bot_winnings_a_day} from the bots here in a day, they do not play you again until midnight, UTC.
  win:
    hand: Win a hand by being the last who has not folded, or by showing the best five of your seven cards. Equal hands split the pot. If you are all-in, you can win from each rival only as much as you put in.
    order: From weakest to strongest, the hands are high card, pair, two pair, three of a kind, straight, flush, full house, four of a kind and straight flush.
    leave: Stand up at any time, and your stack goes back to your wallet. The hall takes no fee.
    rebuy: If you lose your stack, you rebuy for what you sat down with, as far as your wallet goes.
    if_free_rebuy: If you have no chips at all, the house gives you {starting_stack} to play with, up to {free_rebuys_a_day} {free_rebuys_a_day|time|times} in 24 hours. It takes them back when you leave, and you keep the rest.
log:
  sat: "{player} sits down with {stack}."
  rebought: "{player} rebuys for {stack}."
  house_gave: "The house gives {player} {chips} to play with."
  house_took_back: "The house takes back {chips} from {player}."
  rebuy_refused: "{player} cannot rebuy: {reason:word}."
  seat_claimed: "{player} takes a bot's seat when this hand ends."
  claim_dropped: "{player} is no longer waiting for a seat: {reason:word}."
  grace_begun: "{player}'s connection has closed."
  leaving: "{player} will leave when this hand ends."
  left: "{player} leaves with {stack}: {reason:word}."
  went_away: "{player} is away."
  came_back: "{player} is back."
  disconnected: "{player} has lost their connection."
  reconnected: "{player} is connected again."
  blinds_set: The blinds are {small_blind}/{big_blind} from the next hand.
  raise_lapsed: The blinds go back to {small_blind}/{big_blind}, because the player who raised them has left, sits out or lacks the stack.
  hand_voided: "Hand {number} is void, and every bet goes back: {reason:word}."
words:
  stood: they stood up
  away_too_long: they were away too long
  gone_too_long: they did not reconnect in time
  no_chips: they have no chips to rebuy with
  stack_lost: they lost their stack
  made_way: a person took the seat
  beaten: a player here has won all that the bots may lose today
  wallet_empty: their wallet is empty
  chips_elsewhere: their wallet is empty, and they have chips at another table
  free_rebuys_used: they have had all of their free rebuys for today
  removed: they were removed
  room_closed: the room has closed
ui:
  sit: Sit
  sit_down: Sit down
  sit_out: Sit out
  add_bot: Add bot
  stop_waiting: Stop waiting
  rooms: Rooms
  rules: Rules
  to_the_table: To the table
  check_seal: Check this deal
  online: 👤 {count} online
  bots: 🤖 {count} {count|bot|bots}
  status:
    leaving: Leaving
    claimed: Making way
    away: Away
    disconnected: Offline
    posting: Next hand
    waiting: Waits for BB
  prompts:
    sit: Sit with up to {chips}. If you lose them, you rebuy for the same amount.
    sit_for_bot: Take a bot's seat, with up to {chips}. If you lose them, you rebuy for the same amount.
    claimed: You get the seat of {name} when this hand ends.
    alone: Waiting for a second player.
    next_hand: Waiting for the next hand.
    sealed: The next hand is sealed already. You play the one after.
    away: You are sitting out, and your seat is kept until its countdown ends.
    waiting: You are dealt in when the big blind reaches you.
    leaving: You leave when this hand ends.
    closed: This room has closed.
  news:
    rebought: You lost your stack, and rebought for {stack} from your wallet.
    house_gave: The house gives you {chips} to play with, and takes them back when you leave.
    house_took_back: The house took back {chips} of its free chips.
    sent_away: "{player} leaves when this hand ends: {reason:word}."
    set_away: You missed too many turns, and are now away.
  unseated:
    removed: The admin removed you from the table.
    away_too_long: You were stood up because you were away too long.
    gone_too_long: You were stood up because you were offline too long.
    no_chips: You were stood up because you have no chips to rebuy with.
    stack_lost: You were stood up because you lost your stack.
    wallet_empty: You were stood up because your wallet is empty.
    chips_elsewhere: You were stood up because your wallet is empty. There is no free rebuy while you have chips at another table.
    free_rebuys_used: You were stood up because you have no chips, and no free rebuy left for today.
    room_closed: You were stood up because the room closed.
  pre:
    title: When your turn comes
    check_fold: Check/Fold
    call_any: Call any
  buy_in:
    open: Choose buy-in
    title: Buy in
    chips: Chips
    range: From {least} to {most}. What you have left goes back to your wallet when you leave.
    rebuy: Each time you lose your stack, you rebuy for {chips} from your wallet, as far as it goes.
    free: With no chips at all, you get {free_stack} from the house to play with, up to {free_rebuys_a_day} {free_rebuys_a_day|time|times} in 24 hours.
  back:
    open: I'm back
    title: Back to the game
    note: Post a big blind to play the next hand, or wait until it reaches you. If you missed no hand, you pay nothing.
    post: Post big blind
    wait: Wait for big blind
  blinds:
    open: Blinds
    title: Change the blinds
    note: They apply to the whole table from the next hand. The big blind can be up to {most}.
    own_note: You can raise it to a fifth of your stack, and your raise holds only if you play that hand.
    order: The big blind must be above the small one.
    set: Set blinds
  leave:
    title: Leave the table?
    note: Any hand that you hold is folded, unless you are all-in. Your stack goes back to your wallet, and you can go on watching.
    take_back: The house first takes back up to {chips}, which it gave you to play with.
    verb: Leave table
  remove_bot:
    title: Remove {name}?
    folds: If it has chips in this hand, it plays the hand out first. Otherwise it folds now.
    plays_on: If it is in a hand, it plays that hand out first.
    verb: Remove bot
  tabs:
    title: Chat, game info and hands
    chat: Chat
    info: Game info
    hands: Hands
  hands:
    none: The hands that you play here are listed for replay.
    log_in: Log in to see and replay your hands.
    folded: folded
