# Reflexes

enabled: true
min_stake: 1  # the smallest stake; a free game (0) is always allowed
max_stake:    # the largest stake; empty for no cap
fee_percent:  # the hall's share of a pot that is won; empty for the hall's own setting

wins_needed: 3   # rounds that win the match, 1-10
min_wait: 2s     # the targets stay dark for a random time between these two
max_wait: 6s
react_time: 3s   # how long they stay lit; with no click, the round is played again
round_pause: 2s  # after every round

look:
  table: "#14171f"
  dark: "#39404f"  # the target, before the light
  lit: "#3ddc84"
  false_start: "#e5484d"

# NAME|volume|pitch, played on the event of that name; empty plays nothing.
sounds:
  darkened: TICK|0.4|0.7
  lit: POP|0.9|1.5
  clicked: CHIME|0.6|1.2
  false_start: BUZZ|0.7|1
