name: Hot Potato
tagline: Pass the bomb. Nobody knows how long the fuse is.
guide:
  play:
    throw: A lit bomb lands on a random player. Whoever has it throws it to anyone still in, who needs {catch_time:time} to catch it before throwing it on.
    fuse: The fuse lasts between {min_fuse:time} and {max_fuse:time}, and nobody is told how long. The ticking quickens as it burns, but says nothing of how much is left.
    clock: Hold the bomb for {hold_limit:time} and it is thrown for you, at random.
  win:
    blast: When the fuse ends, whoever has the bomb is out. It is yours from the moment it is thrown to you. A new one is then lit among the rest.
    last: The last player in wins the pot.
log:
  lit: "A lit bomb lands on {holder:player}."
  thrown: "{seat:player} throws it to {target:player}."
  caught: ""
  exploded: "The bomb goes off, and {seat:player} is out."
  carried_off: "{seat:player} takes the bomb away."
ui:
  throw_to: Throw to
  throw_it: You have the bomb. Throw it!
  holds: "{seat:player} has the bomb"
  next: The next bomb is coming
  out: Out
