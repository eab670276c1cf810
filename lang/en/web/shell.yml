# The top bar, the dialogs and dead ends.
games: Games
bot_name: "{name} (bot)"
easy_bot_name: "{name} (easy bot)"
hard_bot_name: "{name} (hard bot)"
log_in: Log in
log_out: Log out
welcome: Take a seat
welcome_note: A name and a password are all it takes. The chips are play money.
new_here: I am new
have_account: I have an account
name: Name
name_hint: "3 to 16 letters, digits, _ or -"
password: Password
password_hint: At least 6 characters
create_account: Create account
wrong_password: That name and password do not match.
by_invitation: This hall is by invitation. To join, you need a link or a code from its admin.
code: Sign-up code
invited: You are invited
already_in: You are logged in as {name}.
pass_it_on: An invitation is for somebody with no account. To use this one, log out first.
guest:
  note: A guest plays free games, with no chips and no rating. Create an account to get both and keep your matches.
  keep: Keep my matches
  kept: Your matches as a guest come with you.
  left_behind: Your matches as a guest do not move to an account that exists.
  log_out_note: A guest cannot log in again, so you will lose your list of matches.
  no_page: This page needs an account.
wallet: "{available} chips to play with, and {held} on the tables"
sound: Sound
preferences: Theme and language
theme: Theme
language: Language
close: Close
cancel: Cancel
link: Link
copy: Copy
copied: The link is copied.
copy_it: The link is selected, ready to copy.
local_link: This link works only on this computer, so a friend cannot open it. Start the hall with --host 0.0.0.0 and open it by its network address.
logout_pending: You are logged out here. The hall will end this login as soon as this browser reaches it.
reconnecting: Reconnecting…
members_only: This hall is for its members
members_only_note: Log in to see who is playing.
to_the_hall: Back to the hall
try_again: Try again
broken: This screen could not be loaded.
themes:
  light: Daylight
  dark: Baize
  midnight: Midnight
  claret: Claret
desk: Admin desk
