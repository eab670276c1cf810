from tests.web.games.pick_a_card import NEEDS, SEATS, TURNS, play

__all__ = ["NEEDS", "SEATS", "TURNS", "play"]

CONFIG = {"default_rules": "chainable loose_draw", "start_delay": "10m"}
