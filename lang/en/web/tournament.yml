# Tournaments: the list, the form, an event and its projector.
title: Tournaments
host: Host a tournament
formats:
  swiss: Swiss
  round_robin: Round robin
  knockout: Knockout
  shootout: Shootout, {seats} to a table
about:
  swiss: Everybody plays every round, against someone with a similar score.
  round_robin: Everybody plays everybody once.
  knockout: The winner of each match goes on, and the loser is out.
  shootout: The winner of each table goes on, until one table is left.
list:
  all: All tournaments
  open: Open for entries
  playing: In play
  past: Finished
  none_open: No tournament is open. You can host one.
  results: Results
create:
  title: New tournament
  name: Name
  usual_name: "{day} {game}"
  format: Format
  seats: Players at each table
  rounds: Rounds
  automatic: Automatic
  rounds_hint: Automatic fits the number of players, such as 3 rounds for 8 and 5 for 32.
  entry: Entry
  entry_amount: Entry in chips
  entry_hint: The entries make the prize pool. The hall keeps {fee}% of it.
  winner_takes_all: Winner takes all
  prizes_hint: Percent of the pool for each place, such as 40 30 20 10.
  prizes_sum: These add up to {sum}. They must add up to 100.
  prizes_whole: Write whole numbers above 0, such as 60 25 15.
  start: Start
  when_i_say: When I say
  start_in: In {time}
  start_past: That time has passed.
  start_unfinished: Write both the day and the time.
  pause: Pause between rounds
  pause_refused: Write a time of up to 14 days with its unit, like 45s, 10m or 1d.
  listed: Who may see it
  invite: Only these players may join (optional)
  invite_hint: A private tournament is in no public list. With no names here, whoever has its link may join.
  submit: Create the tournament
private: Private
show_all: Show all {count}
organised_by: Organised by {name}
player_count: "{count} {count|player|players}"
round_count: "{rounds} {rounds|round|rounds}"
entry: Entry
free_entry: Free entry
pool: Prize pool
prize: Prize
prizes: Prizes
percent: "{share}%"
pool_note: The pool is {pool}, after the hall's {fee}%.
open: Open for entries
starts_at: Starts {when}
starts_on_word: It starts when {name} says.
yours_to_start: Share the link, and start when your players have joined.
nobody_yet: Nobody has joined yet.
invited: Invited
round: Round {round}
round_short: R{round}
round_of: Round {round} of {rounds}
round_in: "{round} in"
final: Final
semi_finals: Semi-finals
quarter_finals: Quarter-finals
boards_in_play: "{count} of {total} {total|match|matches} in play"
over: It is over
won_by: "{names} {count|wins|share first place}"
and_more: "{names} and {count} more"
more: and {count} more
called_off: Called off
causes:
  organiser: Its organiser called it off.
  admin: The admin called it off.
  too_few_players: Too few players joined.
  expired: It waited too long for its start.
  abandoned: No match was played to a result.
  failed: The hall could not go on with it.
entries_returned: Every entry is returned.
reversed: The prizes are reversed, and the entries returned.
own:
  declined: You have declined. You can still join until it starts.
  entered: You are in. Your board opens by itself at the start.
  playing: You play {names}.
  placed: You are in place {place} of {count}, with a score of {points}.
  through: You are through.
  bye_swiss: You have a bye this round, worth one point.
  bye_round_robin: You rest this round.
  bye_knockout: You have a bye, and go on to the next round.
  opens_itself: Your next board opens by itself.
  knocked_out: You are out. You can stay and watch.
  withdrawn: You are no longer in this tournament.
  finished: You finished in place {place} of {count}.
  prize: You finished in place {place} of {count}, and won {prize} {prize|chip|chips}.
join: Join
join_for: Join for {chips} {count|chip|chips}
join_as_guest: Join as a guest
leave_for: Leave, and take back {chips} {count|chip|chips}
to_your_board: Go to your board
start:
  button: Start now
  title: Start the tournament?
  verb: Start
  note: It has {count} players. Nobody can join after the start.
  fewer_rounds: "{count} players can play only {most} {most|round|rounds}. Start with {most}?"
withdraw:
  title: Withdraw from the tournament?
  verb: Withdraw
  note: You play no more rounds, and cannot come back.
  entry_stays: Your entry stays in the pool.
cancel:
  title: Call off the tournament?
  verb: Call off
  note: It ends now, with no winner.
view: Show
views:
  standings: Standings
  boards: Boards
  crosstable: Crosstable
  bracket: Bracket
points: Score
rounds_won: Rounds
tie_breaks:
  swiss: "Buchholz: the sum of the opponents' scores"
  round_robin: "Sonneborn-Berger: the scores of beaten opponents, plus half of those drawn with"
tie_breaks_short:
  swiss: Buchholz
  round_robin: S-B
out: out
withdrawn: left
which_round: Round
from_round: Show from
board: Board {number}
table: Table {number}
live: Live
game_number: Game {number}
after_games: "{count} games"
place_short: "#{place}"
decided:
  bye: Bye
  forfeit: Forfeit
  lot: By lot
  called_off: Called off
met:
  playing: Playing {name}
  won: Beat {name}
  drawn: Drew with {name}
  lost: Lost to {name}
  called_off: Called off, against {name}
legend:
  swiss: Under each result is the opponent's row, underlined if this player started. + and − are forfeits.
  round_robin: Each column is the opponent in that row. + and − are forfeits.
podium: Podium
share_private: Whoever has this link can watch, and join until the start.
share_invited: Whoever has this link can watch. Only the invited can join.
projector: Projector view
scan_to_join: Scan to join
qr: The tournament's link, as a QR code
page_of: Page {page} of {pages}
rules:
  title: Rules
  swiss: A win or a bye is 1 point, and a draw ½. Buchholz, the sum of the opponents' scores, breaks ties.
  round_robin: "A win is 1 point, and a draw ½. Sonneborn-Berger (S-B) breaks ties: the scores of beaten opponents, plus half of those drawn with."
  knockout: A draw is played again, and another player starts. After four games, a lot decides.
  no_show: A player who never moves loses the match, and after two in a row is withdrawn.
  pause: The pause between rounds is {time}.
  prizes: Level players share their places' prizes. The prize of a place that nobody fills goes to the others.
back: Back to the tournament
stay: Stay
resign_note: You lose this match.
played_again: No winner yet, so play again.
calls:
  invited: You are invited to {name}
  starts: "{name} starts in"
  playing: "{name}: your next board opens by itself"
