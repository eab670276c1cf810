# The front page, a game's page and a waiting table.
headline: Pull up a chair.
subline: "{count} {count|game|games} for play-money chips, against a friend or a bot."
players: players
play_bot: Play a bot
bot_level: Bot level
levels:
  easy: Easy
  normal: Normal
  hard: Hard
or_people: or play with people
open_table: Open a table and invite
seats: Players
option_hint: Leave it empty for the hall's own setting.
stake: Stake
stake_amount: Stake in chips
stake_hint: From each player. The hall keeps {fee}% of a pot that is won.
free: Free
invite: Keep the seats for (optional)
invite_hint: Players' names. Any other seat is for whoever has the link. With no names, the table is for anyone.
watchers: Who may watch
anyone: Anyone
all_members: All members
players_only: Only the players
private_hint: A private table is in no list. The admin can see it, and its players can hand out a link for watching.
private: Private
send_link: Send this link to a friend. The match starts when the table is full.
table_open: Waiting for {free} more {free|player|players}
table_starting: The match is starting
table_playing: In play, with room for {free} more
table_ended: The match at this table is over
table_started: The match has started
table_closed: This table has closed
table_away: Waiting for {names} to come back
table_ready: Everyone invited has answered
yours_to_start: You can start with the players who are here.
hosts_to_start: "{host} can start with the players who are here."
away: Away
away_note: "{names} {names|is|are} away"
away_explained: "{names} {names|is|are} not connected. No chips are taken until they are back."
challenge: Your challenge
other_ways: Other ways to play
closed:
  host_left: Its host has left.
  declined: Too few of the invited want to play.
  expired: It waited too long for players.
  removed: The admin has removed it.
  unfunded: Its host no longer has the stake.
sat_down: "{name} sits down."
sit: Sit down
watch: Watch
start: Start now
add_bot: Add a bot
leave: Leave the table
close_table: Close the table
shelves:
  cards: Cards
  boards: Boards
  quick: Dice and party games
  more: More games
