"""Two players on a short clock, whose moves and answers race each other and the flag."""

from contextlib import suppress

from stakehall.messages.calls import lobby, table, wallet
from stakehall.messages.records import stakes
from stakehall.messages.refusals import Refusal
from tests.simulation.people import SimulatedPerson

RACERS = ("gil", "hui")
_CLOCKS = ("1s", "1s+100ms", "2s+50ms")
_NEAR_MS = 12


class Racers(SimulatedPerson):
    """One script plays both seats."""

    def live(self):
        for name in RACERS:
            granted = stakes.Granted(player=name, chips=1000)
            yield wallet.BookOnce(subject=stakes.account_subject(name), request=granted)
        yield from self.do_until_closing({self.play: 1}, 50)
        for name in RACERS:  # their matches end by the clock
            yield lobby.Withdraw(player=name)

    def play(self):
        chance = self.random
        is_casual = chance.random() < 0.5
        opened = yield lobby.OpenTable(
            host=RACERS[0],
            id=self.new_id(),
            game="four_in_a_row",
            stake=0 if is_casual else 10,
            seats=2,
            invite=RACERS[1:],
            options={"clock": chance.choice(_CLOCKS), "rated": not is_casual},
        )
        match = (yield lobby.JoinTable(table=opened.id, player=RACERS[1])).match
        while not self.crowd.is_closing and not (seen := (yield from self.look(match, RACERS[0])))["result"]:
            mover = seen["to_act"][0]
            deeds = {self.move: 10, self.move_at_the_flag: 1, self.race_an_answer: 5, self.abort: 0.3}
            with suppress(Refusal):
                yield from chance.choices(list(deeds), list(deeds.values()))[0](match, mover, seen)
            yield chance.randint(1, 60)

    def move(self, match, mover, seen):
        yield self._call(match, mover, self.random.choice("abcdefg"))

    def move_at_the_flag(self, match, mover, seen):
        left_ms = seen["deadline"] - self.crowd.hall.now
        yield min(3000, max(1, left_ms + self.random.randint(-_NEAR_MS, _NEAR_MS // 2)))
        yield from self._race("a flag against a move", self._call(match, mover, "d"))

    def race_an_answer(self, match, mover, seen):
        """One seat accepts while either moves or resigns."""
        chance, offerer = self.random, self.random.randrange(2)
        kind = chance.choice(["draw", "takeback", "takeback"])
        yield self._call(match, offerer, f"offer {kind}")
        yield chance.randint(1, 300)
        if chance.random() < 0.4:
            rival, other = "a resignation", self._call(match, chance.randrange(2), "resign")
        else:
            rival, other = "a move", self._call(match, mover, chance.choice("abcdefg"))
        self.crowd.start(self.name, self._send_quietly(other))
        answer = self._call(match, 1 - offerer, f"{chance.choice(['accept', 'accept', 'decline'])} {kind}")
        yield from self._race(f"an answer against {rival}", answer)

    def abort(self, match, mover, seen):
        yield self._call(match, 1 - mover, "abort")

    def _race(self, name, call):
        try:
            yield call
            self.crowd.observer.happened[f"{name}, taken"] += 1
        except Refusal:
            self.crowd.observer.happened[f"{name}, refused"] += 1

    def _send_quietly(self, call):
        with suppress(Refusal):
            yield call

    def _call(self, match, seat, move):
        return table.Move(match=match, player=RACERS[seat], id=self.new_id(), move=move)
