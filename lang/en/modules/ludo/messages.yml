name: Ludo
tagline: Race four tokens home, and send your rivals back.
guide:
  play:
    roll: Roll the die and move one token that many squares. It takes a six to bring a token out of your yard, and every six earns another roll. If only one move is possible, it is played at once.
    capture: Land on a rival's tokens and they go back to their yard, except on the eight safe squares. Tokens may share a square and pass one another.
    clock: You have {turn_time:time} to roll, and as long again to choose. If it runs out, the die is rolled for you, or the furthest token that can move is moved.
  win:
    lane: After a lap, a token turns into your own lane, where nobody can reach it. It needs the exact roll to get home.
    home: The first player with all four tokens home wins the pot.
log:
  rolled: "{seat:player} rolls a {die}."
  stuck: "{seat:player} cannot move."
  entered: "{seat:player} brings a token out."
  moved: "{seat:player} moves a token {steps} {steps|square|squares}."
  captured: "{seat:player} captures a token from {rival:player}."
  arrived: "{seat:player} brings a token home."
words:
  all_home: four tokens are home
ui:
  roll: Roll
  to_roll: Roll the die
  to_move: Move a lit token
  token: "Token of {seat:player}, {place}"
  yard: in the yard
  ring: "{left} squares from home"
  lane: "in the lane, {left} from home"
  home: home
  would_end: It would be {place}
  would_capture: It would capture, and be {place}
