CONFIG = {"best_of": 3, "deal_time": "150ms", "peek_time": "150ms", "round_pause": "400ms"}
NO_CLICKS = True


def is_midway(snapshot):
    return True
