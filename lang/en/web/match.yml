# What surrounds a board, live or in a replay.
how_played: How it is played
how_won: How it is won
log: Game log
pot: Pot
each: "{stake} from each player"
free: Free game
your_move: Your move
to_move: "{seats:player} to move"
won: You win
lost: "{winners:player} {winners|wins|win}"
decided: "{winners:player} {winners|wins|win}"
draw: A draw
place_2: "Second: {seats:player}"
place_3: "Third: {seats:player}"
your_place: "Your place: {place} of {count}"
called_off: Called off
paid_to: "{name} gets"
fee: Fee {fee}
stakes_returned: Every stake is returned
reversed: Payout reversed, and every stake returned
admin_reason: "The admin's reason:"
resign: Resign
resign_title: Resign this match?
resign_note: You lose the match, and any stake stays in the pot.
share: Share
share_note: Anyone with this link can watch, without logging in.
share_note_members: Any member with this link can watch.
share_private: This match is private. Whoever has the link can read its chat and replay it.
renew_link: Replace the link
link_renewed: Earlier links no longer work.
new_game: New game
replay: Replay
first: First step
back: Step back
play: Play
pause: Pause
forward: Step forward
last: Last step
step: Step
step_of: Step {step} of {steps}
share_step: Link to this step
waiting: "Waiting to be sent: {move}"
still_waiting: "One move at a time. Still waiting: {move}"
your_last_move: your move
automatic_move: "Time ran out: an automatic move for {seats:player}."
your_automatic_move: "Time ran out: a move was made for you."
absent: "{seats:player} {seats|is|are} absent."
you_are_absent: You are absent. Make a move to come back.
returned: "{seat:player} is back."
you_returned: You are back, with your full time.
you_resigned: You resigned
you_are_out: You are out
offers:
  offer_draw: Offer a draw
  claim_draw: Claim a draw
  offer_takeback: Ask to take back your move
  abort: Abort the match
  accept_draw: Accept the draw
  decline_draw: Decline the draw
  accept_takeback: Accept the takeback
  decline_takeback: Decline the takeback
  short:
    offer_draw: Draw
    claim_draw: Claim
    offer_takeback: Take back
    abort: Abort
  theirs_draw: Your rival offers a draw
  theirs_takeback: Allow a takeback?
  own_draw: You have offered a draw
  own_takeback: You have asked to take back
  declined_draw: The draw is declined.
  declined_takeback: The takeback is declined.
