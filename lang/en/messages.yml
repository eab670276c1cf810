# Texts that every game shares. A game's own messages.yml may reword any of them.
language: English
log:
  automatic: An automatic move is made for {seat:player}.
  resigned: "{seat:player} resigns."
  absent: "{seat:player} is absent, and has short turns until they move."
  returned: "{seat:player} is back."
  joined: "{seat:player} joins the match."
  resumed: Play resumes after an outage, which has cost nobody any time.
  clocks_set: "Each player has {bank_ms:time} on the clock."
  long_turns_set: "Each turn lasts {turn_ms:time}. Whoever lets one run out loses."
  out_of_time: "{seat:player} runs out of time."
  offer_made: "{seat:player} proposes {kind:word}."
  offer_accepted: "{seat:player} accepts {kind:word}."
  offer_declined: "{seat:player} declines {kind:word}."
  offer_lapsed: "Play goes on, so {seat:player} no longer proposes {kind:word}."
  taken_back: "{moves} {moves|move is|moves are} taken back, and {seat:player} plays again."
  draw_claimed: "{seat:player} claims a draw."
  aborted: "{seat:player} aborts the match."
  ended: "The match ends: {reason:word}."
  called_off: "The match is called off, and every stake goes back: {reason:word}."
  deck_sealed: ""
  deck_shuffled: ""
  cards_opened: ""
  shuffle_opened: ""
  entropy_revealed: ""
  entropy_withheld: "{seat:player} takes no part in the shuffle."
  entropy_mixed: ""
  entropy_pledged: ""
  deck_set_aside: The deck that was sealed for hand {deck} is set aside, and will not be dealt.
  round_won: "{seat:player} takes the round."
  round_tied: Nobody takes the round.
# In the guide to a match, in place of the game's paragraph `clock`.
timing:
  bank: You have {bank_ms:time} for all your moves. If it runs out, you lose.
  increment: You have {bank_ms:time} for all your moves, and each turn adds {increment_ms:time}. If it runs out, you lose.
  long_turns: You have {turn_ms:time} for each turn. If it runs out, you lose.
words:
  decimal_mark: "."
  resigned: resignation
  rounds: enough rounds won
  board_full: the board is full
  last_one_in: one player is left
  time: time ran out
  agreed: a draw by agreement
  aborted: it was aborted before everyone had moved
  draw: a draw
  takeback: a takeback
  abandoned: everyone had left
  tournament_off: its tournament was called off
  bots_left: only bots are left
  time_limit: it ran past its time limit
  move_limit: it ran past its limit of moves
  outage: the hall was away for too long
  restored: the hall went back to a backup
  rules_error: the game's rules failed
  replay_mismatch: its log no longer replays
  damage: part of its log was lost to damage
  admin: an admin stopped it
# Uno on IRC. {create}, {join} and the like are the channel's command words.
irc:
  opened: "{name} opens a game of Uno. Say {join} to play."
  opened_staked: "{name} opens a game of Uno for {stake} {stake|chip|chips} each. Log in to the network, and say {join} to play."
  waiting: "A game of Uno is waiting, with {names}. Say {join} to play."
  joined: "{name} sits down."
  left: "{name} leaves the table."
  dealing_in: "The deal is in {delay:time}."
  closed: "The table has closed. Say {create} to open another."
  dealt: "Match {match} begins: {rules:word}."
  resumed: Back to the game.
  back: "{name} is back in their seat."
  away: "{name} (away)"
  from_the_web: "{name} (web)"
  bot_account: "{name} (bot)"
  seated: "You play as {account}."
  seated_guest: "You play as a guest, {account}. If you lose your seat, come back and send me in private: {join} {code}"
  top: "On top: {card:word}."
  top_wild: "On top: {card:word}, and the colour is {colour:word}."
  turn: "It is {name}'s turn."
  turn_colour: "{name} must choose a colour."
  turn_penalty: "It is {name}'s turn, with {count} cards at stake."
  counts: "Cards in hand: {counts}."
  order: "Order of play: {names}."
  time: "This game has run for {minutes} min {seconds} s."
  hand: "Your cards: {cards}."
  drawn: "You get {cards}."
  choices: "You may say: {moves}"
  left_with: "{name} is left with {cards}."
  won: "{name} wins!"
  won_chips: "{name} wins, and takes {chips} {chips|chip|chips}!"
  over: "Say {create} for another game."
  no_game: "No game is open here. Say {create} to open one."
  game_on: "A game is already open here. Say {join} to play."
  already_in: You are already in this game.
  not_in: "You have no seat in this game. Say {join} to play, or send me {join} and your code in private if you had one."
  not_dealt: The cards have not been dealt yet.
  needs_login: This game is for chips, so log in to your account on this network first.
  unknown_person: The server would not tell me who you are. Try again in a moment.
  unreachable: "{name}: the network does not let me write to you yet. To hear from me now, send me any private message, or ask an operator to give me voice (+v)."
  silenced: I may not speak in this channel, so I will tell you of the game here. Ask an operator to give me voice (+v).
  wrong_code: That code opens no seat in this game.
  sign_up_needs_login: Log in to your account on this network first, so that I know you next time.
  refused:
    illegal_move: You cannot do that now.
    not_your_turn: It is not your turn.
    match_over: The game is over.
    table_full: You cannot join this game just now.
    table_closed: The table has closed.
    insufficient_funds: You do not have the chips for this game.
    code_needed: "This hall is by invitation. Get a new code from its admin, log in to this network, and send me in private: {signup} CODE"
    sign_up_closed: This hall is closed to new players.
    no_guests: This hall takes no guests. Log in to your account on this network first.
    name_not_allowed: Your name holds a word that this hall bans. Use another.
    banned: You are banned from this hall.
    rate_limited: That is too much at once. Try again in a moment.
    unavailable: The hall is not answering. Try again in a moment.
    unauthorized: The hall does not let me in. Tell whoever runs this bot.
    other: "The hall refuses: {reason}."
