# What a banned player sees.
banned_for: Banned for
for_ever: Banned permanently
reason: "Reason:"
note: This notice goes by itself when the ban ends.
lifted: You can play again.
