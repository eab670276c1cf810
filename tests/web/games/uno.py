from tests.web.games.pick_a_card import is_midway, play, rival

__all__ = ["is_midway", "play", "rival"]

CONFIG = {"hand_size": 3, "default_rules": "chainable loose_draw", "start_delay": "10m"}
