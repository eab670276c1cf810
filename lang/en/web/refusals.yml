# A refusal in words, by its code.
other: The hall refused that.
unauthorized: Log in to do that.
not_seated: You have no seat in this match.
forbidden: You may not do that.
banned: You are banned from this hall.
not_found: There is nothing by that name here.
illegal_move: The rules do not allow that move.
not_your_turn: It is not your turn.
stale_turn: That turn was over before your move arrived.
match_over: The match is over.
table_full: That table is full.
table_closed: That table has closed.
too_few_players: The game needs more players.
insufficient_funds: You do not have enough chips for that.
username_taken: That name is taken. Try another.
too_large: That is too long.
invalid: The hall cannot accept that.
rate_limited: That was too fast. Wait a moment and try again.
unavailable: The hall is not answering. Try again in a moment.
