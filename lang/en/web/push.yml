# Notices by Web Push. The hall sends these first ones, under the game's name.
your_turn: It is your turn.
left:
  hours: Time is running low. You have {count} hours left to move.
  minutes: Time is running low. You have {count} minutes left to move.
  seconds: Time is running low. You have {count} seconds left to move.
invitation: "{name} invites you to play."
tournament: "{name} invites you to a tournament."
rematch: "{name} offers you a rematch."
# On the profile page.
title: Notices
note: Get a notice on this device when it is your turn, when your time runs low, and when somebody invites you. None comes while you are looking at the hall.
turn_on: Turn on notices
turn_off: Turn off notices
is_on: Notices are on for this device, until you log out.
offer: Get a notice when it is your turn
install: Install the hall as an app
unavailable:
  hall: This hall does not send notices.
  insecure: Notices need a secure address, and this hall was opened over plain HTTP. Ask its admin for an https:// address.
  not_installed: On an iPhone or iPad, notices work only once the hall is installed. Press Share, then Add to Home Screen, and open it from there.
  unsupported: This browser cannot receive notices. In a private window, try an ordinary one.
  refused: This browser blocks notices from the hall. Allow notifications in its settings for this site, and come back here.
  no_service: This browser could not reach its push service. Check that push messages are enabled in its settings, and try again.
