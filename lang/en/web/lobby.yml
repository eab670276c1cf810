# The lobby, and the bar of calls above every screen.
title: Lobby
now: Now in the hall
see_all: See all {count}
all_quiet: Nobody is waiting yet. Open a table, or play a bot.
game: Game
every_game: Every game
tables: Tables
queues: Waiting for a quick match
matches: In play
no_tables: No table is open. Pick a game to open one.
no_queues: Nobody is in line.
no_matches: No match is in play.
standing: "House table {name}"
seats_taken: "{taken} of {seats} seats taken"
in_line: "{count} in line"
join_line: Play
return: Return
quick_match: Quick match
quick_match_note: It pairs you by rating with someone who chose the same terms. Chance says who starts.
calls: Your matches and invitations
for_stake: "{game} for {stake} {count|chip|chips}"
for_free: "{game} with no stake"
your_move_in: Your move in {game}
your_move_in_many: Your move in {count} games
seated_in: You have a seat in {game}
in_play: Your match of {game} is in play
to_the_match: Go to the match
invites_you: "{name} invites you to {what}"
offers_rematch: "{name} offers a rematch of {what}"
accept: Accept
decline: Decline
declined: "{name} has declined."
looking: Looking for a match of {what}
seated: "{what}: waiting for {free} more"
seated_away: "{what}: waiting for {names} to come back"
seated_ready: "{what}: waiting for {host} to start"
all_answered: "{what}: everyone invited has answered"
unseated: The terms of your {game} table have changed, so you have left your seat.
ticket_other_match: Another match of yours has started, so you have left the line for {game}.
ticket_logged_out: You logged out elsewhere, so you have left the line for {game}.
to_the_table: Table
leave: Leave
table_closed: Your table of {game} has closed.
ticket_expired: Nobody came for {game}. Try again, or play a bot.
ticket_unfunded: You no longer have the stake for {game}, so you have left the line.
broke: You are out of chips.
rematch: Rematch
rematch_offered: Rematch offered
rematch_accept: Accept rematch
starts_in: Starts in
invited_only: This table is kept for the players that its host invited.
mine:
  title: My games
  your_move: Your move
  invitations: Invitations
  their_move: Your rival's move
  tournaments: Your tournaments
  waiting: Waiting for players
  no_move: No game is waiting for you.
  log_in: Log in to see your games.
  against: against {names}
  time_left: "Time left:"
  play: Play
  look: Look
