name: Memory
tagline: Flip two, and remember the rest.
guide:
  play:
    flip: The tiles lie face down in {rows} rows of {columns}, and every picture is there twice. On your turn, flip two.
    pair: If they match, the pair is yours and you go again. If not, they stay up for {reveal_time:time} for you both to see, then turn back, and the turn passes.
    clock: You have {turn_time:time} for each flip. If it runs out, a tile is flipped for you at random.
  win:
    most: When every pair has been found, the player with more of them wins the pot.
    draw: With as many pairs each, it is a draw and both stakes go back.
log:
  # The face is left out, or the game log would do the remembering.
  flipped: "{seat:player} flips {square}."
  paired: "{seat:player} finds a pair."
  missed: The tiles differ.
  turned_down: ""
words:
  all_pairs_found: every pair is found
ui:
  first: Dots
  second: Rings
  down: face down
  found: "{name}, found by {seat:player}"
  missed: No pair. Remember them.
  star: star
  heart: heart
  moon: moon
  fish: fish
  tree: tree
  house: house
  key: key
  umbrella: umbrella
  boat: boat
  bolt: bolt
  cup: cup
  crown: crown
  apple: apple
  bell: bell
  cloud: cloud
  cat: cat
  flag: flag
  gem: gem
