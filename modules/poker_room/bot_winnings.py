"""What each person has won from the house's bots today. It is capped, since the house refills them."""

from dataclasses import dataclass, field

from stakehall.engine.room import BOT_PREFIX

DAY_MS = 86_400_000
WINNERS_KEPT = 64


@dataclass
class BotWinnings:
    day: int
    """In UTC, counted from 1970."""
    chips: dict[str, int] = field(default_factory=dict)
    """By person, net of what they have lost to bots."""

    def add_hand(self, payoffs: dict[str, int]) -> None:
        """What the bots lost is shared among the people who won, and what they won among those who lost."""
        people = {player: won for player, won in payoffs.items() if not player.startswith(BOT_PREFIX)}
        from_bots = sum(people.values())
        sharing = {player: won for player, won in people.items() if won * from_bots > 0}
        for player, won in sharing.items():
            self.chips[player] = self.chips.get(player, 0) + from_bots * won // sum(sharing.values())
        ranked = sorted(self.chips.items(), key=lambda each: (-each[1], each[0]))
        self.chips = dict(ranked[:WINNERS_KEPT])
