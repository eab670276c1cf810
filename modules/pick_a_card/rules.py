"""Pick a Card: the plain shedding game. A drawn card may be played at once, and nothing stacks."""

from stakehall.rules.shedding.game import Shedding, SheddingRules
from stakehall.rules.shedding.view import TableView

View = TableView


class PickACard(Shedding[SheddingRules]):
    event_types = ()
    keeps_seed = False
    loose_draw = True
