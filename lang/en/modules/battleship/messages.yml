name: Battleship
tagline: Find the hidden fleet before yours is found.
guide:
  play:
    fleet: "You each have a hidden fleet, laid at random on a grid of {size} by {size}. Ship lengths: {fleet}. Ships never touch, not even at a corner."
    if_max_shuffles: Before the battle you may have your fleet laid afresh, up to {max_shuffles} {max_shuffles|time|times}.
    ready: The battle starts when you are both ready, or after {placement_time:time}. Who fires first is drawn at random, unless the host chooses.
    shoot: Take turns firing at one cell of your rival's grid. You learn whether you missed, hit or sank a ship. A hit earns no extra shot.
    clock: You have {turn_time:time} for each shot. If it runs out, a cell is picked for you at random.
  win:
    sink: A ship sinks when all its cells are hit. Sink the whole of your rival's fleet to win the pot.
log:
  laid: ""
  ready: "{seat:player} is ready."
  battle_began: "The battle begins, and {first:player} fires first."
  missed: "{seat:player} fires at {square} and misses."
  hit: "{seat:player} fires at {square} and hits."
  sunk: "{seat:player} fires at {square} and sinks a ship."
  revealed: Both fleets are shown.
words:
  fleet_sunk: a whole fleet is sunk
ui:
  shuffle: Shuffle
  ready: Ready
  shuffles_left: "{shuffles} {shuffles|shuffle|shuffles} left"
  place: Shuffle your fleet, or press Ready
  fire: Your shot
  placing: Placing ships
  is_ready: Ready
  afloat: "{ships} {ships|ship|ships} afloat"
  own_sea: Your fleet
  sea_of: "{seat:player}'s fleet"
  lengths: "Lengths of the ships afloat: {lengths}"
  ship: ship
  miss: miss
  hit: hit
  sunk: sunk
  clear: beside a sunk ship
  open: not fired at
