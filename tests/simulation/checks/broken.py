"""How a check fails."""

KEPT = "nothing acknowledged is lost"
CHIPS = "every chip is accounted for"
REPLAYS = "every match replays"
SECRETS = "nobody sees what their seat could not"
TIME = "an outage takes no time and gives none"
CLOCKS = "clocks and offers follow from the log"
ONCE = "a tournament does each thing once"
SHUFFLE = "no failure of the hall leaves a player out of a shuffle"
FOLD = "a folded state equals the live one"
SETTLES = "everything settles once faults stop"
AUDIT = "the audit is clean"


class Broken(AssertionError):
    def __init__(self, promise, what):
        super().__init__(f"{promise}: {what}")
        self.promise = promise


def require(holds, promise, what):
    if not holds:
        raise Broken(promise, what)
