# Hot Potato

enabled: true
min_stake: 1  # the smallest stake; a free game (0) is always allowed
max_stake:    # the largest stake; empty for no cap
fee_percent:  # the hall's share of a pot that is won; empty for the hall's own setting

players: 8          # the most seats at a table, 2-8
min_fuse: 10s       # each fuse lasts a secret, random time between these two
max_fuse: 25s
hold_limit: 3s      # then the bomb is thrown at random
catch_time: 500ms   # after a throw, before the new holder may act
max_head_start: 5s  # the ticking starts as if up to this much had burnt; the fuse is not affected
round_pause: 3s     # after a blast

look:
  table: "#33283f"
  bomb: "#1b1d24"
  spark: "#ffc53d"
  blast: "#ff6b35"

# NAME|volume|pitch, played on the event of that name; empty plays nothing.
sounds:
  lit: TICK|0.6|1
  thrown: WHOOSH|0.7|1
  caught: POP|0.4|0.8
  exploded: BOOM|1|1
  tick: TICK|0.8|0.8  # not an event: each beat of the burning bomb
