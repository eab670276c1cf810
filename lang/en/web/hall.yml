# The front page, a game's page and a waiting table.
headline: Pull up a chair.
subline: "{count} {count|game|games} for play-money chips, against a friend or a bot."
players: players
play_bot: Play a bot
or_people: or play with people
open_table: Open a table and invite
seats: Players
variations: Variations
option_hint: Leave it empty for the hall's own setting.
stake: Stake
stake_amount: Stake in chips
stake_hint: From each player. The hall keeps {fee}% of a pot that is won.
free: Free
invite: Keep the seats for (optional)
invite_hint: Players' names. With none, anyone may sit down.
send_link: Send this link to a friend. The match starts when the table is full.
table_open: Waiting for {free} more {free|player|players}
table_starting: The match is starting
table_playing: In play, with room for {free} more
table_closed: This table has closed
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
