# A member's own data: their name, export and erasure, and whom they block or mute.
name: Name
name_hint: You log in with the new name. Your matches and chips stay yours, and anyone may take the old name.
rename: Change name
renamed: Your name is now {name}.
data: Your data
data_note: Download all that this hall holds about you, or leave the hall for good.
export: Download my data
erase: Erase my account
erase_title: Erase {name}?
erase_note: Your name, password, addresses and chat are erased, and your chips go to the house. Your matches stay, under a neutral name. This cannot be undone.
erase_for_good: Erase for good
erase_other: Erase
erase_whom: Erase {player}
erase_other_note: The name, password, addresses and chat are erased, any ban of the account ends, and its chips go to the house. Its matches stay, under a neutral name. This cannot be undone.
former_name: Former player {mark}
blocks: Blocked and muted
blocks_hint: To block or mute a player, open their page, or press their name in a chat.
blocks_note: A blocked player cannot invite you. You do not see a muted player's chat.
blocked:
  add: Block invitations
  remove: Unblock
  is: blocked
muted:
  add: Mute chat
  remove: Unmute
  is: muted
