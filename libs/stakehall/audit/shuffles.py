"""Counts the shuffles in a log, and lists each deal that was thrown away once the hall knew it."""

from stakehall.audit.findings import Tally
from stakehall.messages.records.commits import Commit
from stakehall.messages.records.room_inputs import Checkpoint


class ShuffleCount:
    """It reads the stored events, and so needs no rules. The replay checks each reveal against its pledge."""

    def __init__(self, match: str, tally: Tally) -> None:
        self._match = match
        self._tally = tally
        self._has_reveal = False
        """Whether the match, or the room's present hand, has had one."""

    def take(self, commit: Commit) -> None:
        tally, is_room = self._tally, commit.hand is not None
        if isinstance(commit.input, Checkpoint):
            self._has_reveal = False
        for event in commit.events:
            match event.data:
                case {"type": "entropy_revealed"} if not is_room:
                    self._has_reveal = True
                case {"type": "entropy_mixed", "pledges": list(pledges), "reveals": list(reveals)}:
                    self._has_reveal |= any(reveals)
                    tally.shuffles += 1
                    tally.left_out += sum(map(bool, pledges)) > sum(map(bool, reveals))
                case {"type": "hand_voided"} if self._has_reveal:
                    self._list(f"hand {commit.hand} was void after a reveal", commit)
                case {"type": "deck_set_aside", "deck": deck, "revealed": [_, *_]}:
                    self._list(f"the deck for hand {deck} was set aside after a reveal", commit)
        if commit.result and commit.result.called_off and self._has_reveal and not is_room:
            self._list(f"it was called off after a reveal ({commit.result.reason})", commit)

    def _list(self, what: str, commit: Commit) -> None:
        self._tally.discarded.add(what, self._match, commit.n)
