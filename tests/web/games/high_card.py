CONFIG = {"best_of": 3, "deal_time": "150ms", "peek_time": "150ms", "round_pause": "400ms"}
NEEDS = [".ring-place .card", ".caption"]
TURNS = 0
