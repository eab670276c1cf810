"""A seeded month among twelve friends, some of them strong, reckless or rarely there."""

from stakehall.books.top_ups import top_up_obstacle
from tests.support.ledger import DAY, MINUTE

FRIENDS = [f"friend{n}" for n in range(12)]


class HonestClub:
    def __init__(self, ledger, chance):
        self.ledger, self.chance = ledger, chance
        self.strength = {friend: 2 ** chance.uniform(0, 3.5) for friend in FRIENDS}
        self.keenness = {friend: chance.uniform(0.15, 0.9) for friend in FRIENDS}
        self.daring = {friend: chance.choice([0.01, 0.03, 0.2]) for friend in FRIENDS}
        self.joins_on = {friend: chance.choice([0, 0, 0, chance.randrange(20)]) for friend in FRIENDS}

    def month(self):
        """Yields after each sitting."""
        ledger, chance, start = self.ledger, self.chance, self.ledger.now
        for day in range(30):
            ledger.now = start + day * DAY
            ledger.sign_up([friend for friend in FRIENDS if self.joins_on[friend] == day])
            members = [friend for friend in FRIENDS if self.joins_on[friend] <= day]
            here = [friend for friend in members if chance.random() < self.keenness[friend]]
            for friend in here:
                if not top_up_obstacle(ledger.books.position, friend, ledger.now):
                    ledger.top_up(friend)
            for _ in range(len(here) if len(here) > 1 else 0):
                self._series(chance.sample(here, min(len(here), chance.choice([2, 2, 2, 3, 4, 6]))))
            if len(here) > 1 and day % 3 == 0:
                self._poker(chance.sample(here, chance.randint(2, min(len(here), 9))))
            yield

    def _series(self, players):
        """A match and its rematches."""
        ledger, chance = self.ledger, self.chance
        for _ in range(chance.choice([1, 1, 1, 2, 3, 6])):
            ledger.now += chance.randint(2, 15) * MINUTE
            most = min(ledger.balances[player] for player in players)
            is_daring = chance.random() < min(self.daring[player] for player in players)
            stake = most if is_daring else min(most, chance.choice([0, 0, 10, 25, 50, 100]))
            winners = () if chance.random() < 0.08 else (players.index(self._best_of(players)),)
            moves = chance.choice([None, chance.randint(2, 90)]) if winners else None
            ledger.play(players, winners, chance.choice(["chess", "truco"]), stake, moves=moves)

    def _poker(self, players):
        ledger, chance, stacks = self.ledger, self.chance, {}
        for player in players:
            ledger.sit(player)
        rebuys = dict.fromkeys(players, 2)
        for _ in range(chance.randint(15, 50)):
            ledger.now += MINUTE
            if len(stacks := {player: chips for player, chips in ledger.stacks.items() if chips}) < 2:
                break
            rivals = chance.sample(list(stacks), 2)
            is_all_in = chance.random() < max(self.daring[player] for player in rivals)
            bet = min(10**6 if is_all_in else chance.choice([10, 20, 60, 150]), *map(stacks.get, rivals))
            losses = {player: min(10, stacks[player]) for player in chance.sample(list(stacks), 2)}
            losses |= dict.fromkeys(rivals, bet)
            payoffs = {player: -losses.get(player, 0) for player in stacks}
            payoffs[self._best_of(rivals, luck=4)] += sum(losses.values())
            ledger.hand(payoffs)
            for player in stacks:
                if not ledger.stacks[player] and rebuys[player]:
                    rebuys[player] -= 1
                    ledger.sit(player)
        for player in players:
            ledger.stand(player)

    def _best_of(self, players, luck=0):
        return self.chance.choices(players, [self.strength[player] + luck for player in players])[0]
