# A refusal in words, by its code.
other: The hall refused that.
unauthorized: Log in to do that.
not_seated: You have no seat in this match.
forbidden: You may not do that.
banned: You are banned from this hall.
code_needed: This hall is by invitation. Ask its admin for a sign-up code.
not_found: There is nothing by that name here.
illegal_move: The rules do not allow that move.
not_your_turn: It is not your turn.
stale_turn: That turn was over before your move arrived.
match_over: The match is over.
table_full: That table is full.
table_closed: That table has closed.
too_few_players: The game needs more players.
insufficient_funds: You do not have enough chips for that.
username_taken: That name is taken. Try another.
too_large: That is too long.
invalid: The hall cannot accept that.
rate_limited: That was too fast. Wait a moment and try again.
unavailable: The hall is not answering. Try again in a moment.
wait: That was too often. Try again in {minutes} {minutes|minute|minutes}.
terms_changed: The terms of this table have changed. Look at them before you sit down.
name_not_allowed: That name is not allowed. Try another.
already_matched: Your match has been found already.
match_in_play: That match is still in play.
not_broke: A top-up is only for a player with no chips, and none at stake.
too_soon: You have had a top-up in the last 24 hours.
already_done: That has been done already.
malformed: The hall could not read the request.
too_slow: The request took too long to reach the hall. Try again.
method_not_allowed: The hall does not take that request. Reload the page.
# By a refusal's `cause`, which comes before its code. The placeholders are its other facts.
causes:
  look_alike: That name looks too much like {name}, which is taken. Try another.
  name_reserved: That name is reserved for the hall. Try another.
  banned_word: That has a word which this hall does not allow. Try another.
  code_wrong: That sign-up code is wrong. Check it, or ask the admin for another.
  code_used: That sign-up code is used up. Ask the admin for another.
  code_lapsed: That sign-up code has expired. Ask the admin for another.
  code_revoked: That sign-up code has been revoked. Ask the admin for another.
  no_such_code: There is no such sign-up code.
  too_many_codes: The hall has {most} usable sign-up codes. Revoke one first.
  sign_up_closed: This hall is closed to new players.
  guest: A guest cannot do that. Create an account, and your matches come with you.
  no_guests: This hall takes no guests now.
  too_many_guests: The hall has no room for another guest. Create an account instead.
  is_a_guest: "{name} is a guest, and has no chips and no password."
  no_such_player: There is no player called {name}. Check the spelling.
  members_only: This hall is for its members. Log in to see it.
  no_such_table: There is no such table, or it is private. Its link may be old or cut short.
  no_first: In a tournament the pairings say who starts.
  withdrawn: You have withdrawn from this tournament, and cannot come back.
  too_many_joins: You have joined this tournament {most} times, which is the most.
  no_such_match: There is no such match, or it is private. Its link may be cut short.
  no_such_game: This hall has no such game.
  no_such_room: This hall has no such room.
  no_such_hand: This room has dealt no such hand.
  no_hand_finished: You have not finished a hand in this room yet.
  room_closed: That room is closed. Choose another.
  table_host_left: That table has closed, because its host left.
  table_declined: That table has closed, because too few of the invited want to play.
  table_expired: That table has closed, because it waited too long for players.
  table_removed: That table has closed, because the admin removed it.
  table_unfunded: That table has closed, because its host no longer has the stake.
  started: That match has started, and takes no more players.
  started_with_you: Your match has started. To leave it, resign.
  match_over: That match is over.
  shuffling: The cards are not dealt yet. Join again once they are.
  turn_pending: A penalty or a colour is pending. Join again after this turn.
  too_few_cards: Too few cards are left to deal you in. Join again when more have been played.
  not_invited: That table is kept for the players that its host invited.
  not_host: Only the table's host may do that.
  not_your_match: Only those who played a match may ask for its rematch.
  blocked: "{name} does not take invitations from you."
  no_rematch: A player of that match has left the hall, or does not take invitations from you.
  blocked_self: You cannot block or mute yourself.
  list_full: That list has {most} players. Take one off it first.
  wrong_password: That is not your current password.
  password_reset: The admin has reset your password. Ask them for the new one.
  erased: The account is erased.
  chips_held: This account has chips in a match or a room. Try again when the match is over, or after standing up.
  invited_self: You have a seat already, as the host. Name only the other players.
  too_few_seats: The table has only {free} {free|seat|seats} free.
  no_bot: This game has no bot.
  no_such_level: This game has no bot of that level.
  easy_plays_free: An easy bot plays only at tables with no stake.
  bots_play_free: Bots play only at tables with no stake.
  game_off: This game is switched off in this hall.
  stake_too_low: The least stake for this game is {least}, or 0 for a free game.
  stake_too_high: The greatest stake for this game is {most}.
  seat_count: "This game takes these numbers of players: {counts}."
  period_backwards: The last day is before the first.
  period_too_long: That period has too many results. Choose a shorter one.
  bad_options: This game cannot be played with those options.
  too_many_tables: You are hosting {most} open {most|table|tables}. Close one first.
  too_many_tickets: You are in {most} {most|line|lines} already. Leave one first.
  line_too_long: A message has at most {most} characters.
  chat_for_seated: Only seated players can write here.
  too_long_for_a_file: This match is too long for one file.
  push_service: This hall does not send notices through this browser's push service. Try another browser, or ask the admin.
  no_top_ups: This hall gives no top-ups.
  still_in_play: That match is still in play. Call it off instead.
  nothing_to_reverse: That match was called off, so there is nothing to reverse.
  no_such_flag: That flag has changed or gone. Refresh the list.
  gains_in_play: "{name} has these chips in a live match, hand or tournament. Call it off or let it end, and try again."
  zero_chips: Write an amount above or below zero.
  player_short: "{name} does not have that many chips available."
  no_such_tournament: There is no such tournament, or it is private. Its link may be cut short.
  no_tournaments: This game has no tournaments.
  bad_format: Only a knockout has more than two players at a table.
  bad_seats: A tournament of this game has at most {most} players at a table.
  bad_rounds: Only a Swiss takes a number of rounds, and it is 1 or more.
  too_many_rounds: This tournament can have at most {most} {most|round|rounds}.
  bad_prizes: The prizes must be whole percentages that add up to 100.
  starts_in_past: That start time has passed.
  starts_too_late: A tournament must start within {days} days.
  too_many_tournaments: You are organising {most} {most|tournament|tournaments} already. Finish one or call it off first.
  tournament_full: This tournament is full, with {most} players.
  tournament_started: That tournament has started.
  tournament_over: That tournament is over.
  tournament_not_invited: Only the invited can join this tournament.
  not_organiser: Only the tournament's organiser may do that.
  organiser_plays: You play for its prizes and play has begun, so only the admin can call it off.
  no_prizes_paid: That tournament has paid no prizes.
  chat_for_entrants: Only the players and the organiser can write here.
  entry_too_high: The entry is {entry} {entry|chip|chips}, and you do not have that many.
  is_a_room: That is a room. To undo a hand, adjust the players' wallets.
# What is wrong with a field of a form.
fields:
  empty: Fill this in.
  not_a_number: Write a number.
  not_whole: Write a whole number.
  too_short: Write at least {least} characters.
  too_low: The least is {least}.
  too_high: The most is {most}.
  mismatch: This has a character that is not allowed here.
  name: A name has 3 to 16 characters. Use only letters from A to Z, with no accents, and digits, _ or -.
