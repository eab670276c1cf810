# Leaderboards, a player's page, the wallet and the profile.
leaderboards: Leaderboards
leaderboard: See the leaderboard
rated_note: Only matches between members are rated. Playing one rival again and again in a day counts for less and less. Private matches are in no period.
provisional: Provisional
provisional_note: A rating with ? is provisional. It does not rest on enough matches yet.
no_leaders: Nobody is rated yet. Play a person to be the first.
all_games: All games
points: Points
points_note: A win between members is 1 point and a draw is half. Playing one rival again and again in a day counts for less and less. Private matches are in no period.
no_points: No public rated match ended in this period.
bot_accounts: Bots
bots_note: Bot accounts are rated only against each other.
period: Period
periods:
  ever: All time
  tonight: Tonight
  month: This month
  dates: Dates
since: Since {when}
first_day: First day
last_day: Last day
placed: Place {place} of {count}
play: Play
rank: Rank
player: Player
game: Game
rating: Rating
record: Won / drawn / lost
net: Chips
history: History
no_matches: No finished match yet.
with: with
reversed: Reversed, so it does not count
more: Show more
challenge: Challenge
challenge_at: Challenge {name} at
log_in_first: Log in to see this page.
wallet: Wallet
available: To play with
held: On the tables
top_up: Daily top-up
top_up_note: If you run out, the house gives you {chips} once a day.
top_up_next: The next is due on {when}.
claim: Claim {chips} chips
statement: Statement
entry: Entry
change: Change
balance: Balance
profile: Profile
edit_profile: Edit profile
my_page: My page
avatar: Avatar
initial: My initial
country: Country
no_country: No flag
saved: Your profile is saved.
current_password: Current password
new_password: New password
new_password_hint: At least 6 characters. Your other devices will be logged out.
change_password: Change password
password_changed: Your password is changed.
password_unknown: The hall did not answer, so your password may have changed. Press the button again to make sure.
outcomes:
  won: Won
  lost: Lost
  drawn: Drawn
  called_off: Called off
kinds:
  granted: Starting chips
  topped_up: Daily top-up
  match_proposed: Stake
  stake_added: Stake
  stake_returned: Stake returned
  match_ended: Payout
  match_drawn: Stake returned after a draw
  match_called_off: Stake returned, match called off
  stake_restored: Stake returned, match reversed
  match_reversed: Payout reversed
  entry_held: Tournament entry
  entry_returned: Entry returned
  pool_returned: Entry returned, tournament called off
  pool_paid: Tournament prize
  prizes_reversed: Tournament prizes reversed
  adjusted: Set right by the admin
  stack_bought: Buy-in
  stack_released: Cash-out
  house_rebuy: Free rebuy from the house
  house_take_back: Free rebuy returned to the house
  room_emptied: Stack returned
  room_closed: Stack returned
avatars:
  bear: Bear
  cat: Cat
  chick: Chick
  crab: Crab
  dog: Dog
  dragon: Dragon
  eagle: Eagle
  fox: Fox
  frog: Frog
  ghost: Ghost
  koala: Koala
  lion: Lion
  monkey: Monkey
  octopus: Octopus
  owl: Owl
  panda: Panda
  penguin: Penguin
  rabbit: Rabbit
  shark: Shark
  tiger: Tiger
  turtle: Turtle
  unicorn: Unicorn
  whale: Whale
  wolf: Wolf
