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
