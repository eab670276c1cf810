# The admin's desk.
title: Admin desk
leave: Lock the desk
refresh: Refresh
done: Done
player: Player
reason: Reason
own_ban: This address or your player account is banned, so part of the desk cannot load. Lift the ban under Bans, then open this part again.
login:
  note: This is apart from any player's login, and lasts until you close the tab.
  with: Log in with
  password: Password
  password_hint: "It is set with: stakehall admin set-password"
  token: Admin token
  token_hint: The setting admin_token, or the file admin-token in the data folder.
  enter: Open the desk
  wrong_password: That is not the admin's password, or none has been set yet.
  wrong_token: That is not the admin token.
room:
  title: Poker room
  note: You see every hole card, and the trail records that you looked.
  none: No room is open.
players:
  title: Players
  none: Nobody is seated. Bots are not listed.
  no_address: No address known
  kick: Kick
  kick_whom: Kick {player}
  kick_note: They fold any hand, leave {room} with their stack, and cannot sit there again for a while.
  message: Message
  message_hint: Optional. They see it if they try to sit again.
  kicked: "{player} is kicked."
accounts:
  title: Accounts
  search: Search by name
  with_guests: With guests
  count: "{count} {count|account|accounts}"
  none: No account fits that.
  guest: guest
  held: "+ {chips} on the tables"
  last_visit: Last visit {time}
  no_visit: No visit known
  since: joined {time}
  banned: Banned
invitations:
  title: Invitations
  sign_up: Sign-up
  who: Who may create an account
  modes:
    open: Anyone
    invite: By invitation
    closed: Nobody
  effects:
    open: Anyone can sign up. In a public hall, visitors can also play free games as guests.
    invite: Signing up needs a code from the list below. There are no guests.
    closed: Nobody can sign up, even with a code. Members still log in. There are no guests.
  uses: For how many people
  lifetime: Good for
  lifetimes:
    hour: 1 h
    day: 24 h
    week: 7 days
    month: 30 days
  make: Make an invitation
  none: There are no invitations yet.
  terms: "{used} of {uses} used · until {time}"
  states:
    used: used up
    lapsed: expired
    revoked: revoked
  show: Show
  show_which: Show {code}
  send: Send this invitation
  qr: The invitation's link, as a QR code
  revoke: Revoke
  revoke_which: Revoke {code}
  revoke_note: Nobody else can sign up with it. The accounts that it has made stay.
  revoked: "{code} is revoked."
bans:
  title: Bans
  new: New ban
  ban: Ban
  ban_whom: Ban {player}
  whom: Player or IP address
  length: For how long
  lengths:
    ten_minutes: 10 min
    hour: 1 h
    day: 24 h
    week: 7 days
    for_ever: Permanent
  minutes: Minutes
  minutes_hint: Any number. 0 is permanent.
  reason_hint: Optional. The player sees it.
  account_only: Ban only the account
  reach: Otherwise their last address is banned too, with everyone who shares it.
  reach_of: Otherwise {address} is banned too, with everyone who shares it.
  spare_own: Spare the address if it is also mine
  banned: "Banned: {whom}"
  address: IP {address}
  search: Search by name or IP
  latest: latest {count}
  matching: "{matching} of {total}"
  none: Nobody is banned.
  no_match: No ban fits that.
  permanently: permanently
  unban: Unban
  unban_whom: Unban {whom}
  no_reason: No reason was recorded.
  lifts_account: This lifts the account's ban, that of the address which came with it, and any block from a kick.
  lifts_address: This frees the address. Banned accounts stay banned.
  unbanned: "Unbanned: {whom}"
flags:
  title: Flags
  note: Play that looks like farming chips or ratings. A flag is no proof, so look at its matches first.
  none: Nothing looks like farming.
  more: There are older flags. They show once these are dealt with.
  kinds:
    new_accounts: Wins from new accounts
    quick_resignations: Quick resignations
    all_ins: Repeated all-ins
  why:
    new_accounts: Several new accounts have done little else than lose to {player}.
    quick_resignations: Five or more matches in one day were given up to {player} at the very start.
    all_ins: "{player} and the same rival keep playing for nearly all of their chips."
  with: "Against:"
  matches: "{count} {count|match or hand|matches or hands}, the last on {time}"
  hand: Poker hand {hand}
  tournament: "Tournament: {game}"
  result: "{won} beat {lost}"
  reverse: Reverse {count}
  dismiss:
    title: Dismiss this flag
    verb: Dismiss
    note: Its matches stand. The flag comes back if there is another like them.
refunds:
  title: Refunds
  live: Live matches
  none_live: No match is in play.
  finished: A player's finished matches
  find: Find
  any: Any match
  link: Its link or id
  open: Open
  wallet: Wallets
  wallet_note: Give a player chips from the house, or take some back. This is also how a poker room's hand is put right, if it has no flag.
  account: Account
  chips: Chips
  chips_hint: Below zero takes chips away.
  reason_hint: It stays in the ledger for ever, and the players can read it.
  reversed: Reversed
  house: The house
  fees: The hall's fees
  nothing_moved: No chips were at stake.
  covered: "{player} was {chips} short, which the house paid."
  call_off:
    title: Call off this match
    verb: Call off
    note: It ends now, and every stake goes back.
    done: The match is called off
  reverse:
    title: Reverse this match
    verb: Reverse
    note: The winnings and the fee are taken back, and the losers are repaid. Scores and ratings become as if it had not been played.
    done: The match is reversed
  reverse_flag:
    title: Reverse these matches
    verb: Reverse
    note: The chips go back, and scores and ratings become as if the matches had not been played. Whoever has those chips in a poker room is stood up. This cannot be undone.
    done: The matches are reversed
  adjust:
    title: Adjust a wallet
    verb: Move the chips
    done: The wallet is adjusted
tournaments:
  title: Tournaments
  live: Open or in play
  none_live: No tournament is open or in play.
  none_ended: No tournament has finished.
  call_off:
    title: Call off this tournament
    verb: Call off
    note: It ends now, with its matches, and every entry goes back.
    done: The tournament is called off.
  reverse:
    title: Reverse these prizes
    verb: Reverse prizes
    note: The prizes and the fee are taken back, and every entry is returned. Its matches still count. This cannot be undone.
    done: The prizes are reversed.
passwords:
  title: Passwords
  heading: A lost password
  note: The hall makes up a new password, for you to pass on.
  reset: Reset password
  question: The password of {player} stops working, and they are logged out everywhere.
  given: New password for {player}
  given_hint: It is shown only this once. They can change it in their profile.
standing:
  title: Standing tables
  note: A standing table is always in the lobby, and opens again after each match.
  none: There are no standing tables.
  place: Place a table
  verb: Place
  name_hint: Up to 32 of a-z, 0-9, _ and -. The name of a table that you placed gives it new terms.
  seats: "{seats} {seats|seat|seats}"
  from_settings: In the settings
  placed: "{name} is in the lobby."
  remove: Remove
  remove_which: Remove {name}
  remove_note: It leaves the lobby. A match at it is played to its end.
  removed: "{name} is removed."
settings:
  title: Settings
  scope: Settings of
  hall: The hall
  note: A change counts from the next match or hand, and is kept over a restart.
  edited: "{count} edited"
  general: General
  is_on: "On"
  is_off: "Off"
  empty: empty
  one_a_line: One on each line
  pick_colour: Pick a colour for {key}
  by_default: "Default: {value}"
  by_admin: "Set by the admin · Default: {value}"
  by_source: "From {source}: {value}"
  unsaved: Not saved
  changes: "{count} unsaved {count|change|changes}"
  save: Save
  discard: Discard
  saved: The settings are saved.
  refused: Nothing was saved. See the marked fields.
  reset: Reset
  reset_key: Reset {key}
  reset_all: Reset all
  reset_question: "{scope}: every key goes back to its default."
  set_aside: "Your edits are set aside, since they no longer fit: {problem}"
backups:
  title: Backups
  last: "Last good backup: {time}"
  none: No backup yet
  next: "The next is due {time}. Backups kept: {kept}."
  "off": This hall takes no scheduled backups. Only stakehall up takes them, as its setting backup_every says.
  failed: The backup of {time} failed.
  skipped: The backup of {time} was skipped, because the disk has too little room.
  overdue: The backup that was due {time} has not been taken.
  note: They are in {folder}. Copy them to another machine too, and guard them, since they hold every secret of the hall.
trail:
  title: Trail
  note: An action is recorded before it is taken, so one that failed is here too.
  none: Nothing has been done yet.
  hide_looks: Hide looks at a room
  by:
    token: by token
    password: by password
  actions:
    adjust: Adjust a wallet
    ban: Ban
    bridge_token: Let in a bridge's player
    renew_link: Replace a match's link
    call_off: Call off a match
    call_off_tournament: Call off a tournament
    create_account: Create an account
    erase_account: Erase an account
    create_code: Make an invitation
    direct_room: Direct a room
    dismiss_flag: Dismiss a flag
    edit_settings: Edit settings
    kick: Kick
    list_room_players: List a room's players
    log_in: Log in
    log_out: Log out
    observe_room: Observe a room
    place_standing_table: Place a standing table
    remove_standing_table: Remove a standing table
    adopt_key: Change the signing key
    reset_password: Reset a password
    reset_settings: Reset settings
    reverse: Reverse a match
    revoke_code: Revoke an invitation
    reverse_flag: Reverse a flag's matches
    reverse_prizes: Reverse a tournament's prizes
    start_tournament: Start a tournament
    set_admin_password: Set the admin's password
    unban: Unban
  facts:
    address: Address
    chips: Chips
    code: Code
    command: Command
    flag: Flag
    game: Game
    id: Id
    kind: Kind
    match: Match
    matches: Matches
    message: Message
    name: Name
    options: Options
    player: Player
    reason: Reason
    reset: Reset
    room: Room
    scope: Of
    seats: Seats
    set: Set
    stake: Stake
    tournament: Tournament
    uses: Uses
    until: Until
