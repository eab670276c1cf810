"""How a match is run. Whatever goes wrong, it is called off and every stake goes back."""

from stakehall.messages.records.commits import Input, OutageEnded, Stopped
from stakehall.messages.records.notes import Outage
from stakehall.referee import Referee
from stakehall.referee.matches import RULES_ERROR
from stakehall_table.policy import Policy, reason_to_stop


class MatchPolicy(Policy):
    def after_outage(self, referee: Referee, outage: Outage, max_outage: int) -> list[Input]:
        reason = reason_to_stop(referee, outage, max_outage)
        return [Stopped(reason=reason) if reason else OutageEnded(lost_ms=outage.lost_ms)]

    def after_mismatch(self, referee: Referee) -> Input:
        return Stopped(reason="replay_mismatch")

    def after_failure(self, referee: Referee, given: Input | None) -> Input | None:
        return Stopped(reason=RULES_ERROR)
