"""Cuts, deletes or flips a bit in each file of a stopped hall's store in turn. `make damage` runs it.

Each time the hall must be whole, or it or the audit must say that it is damaged, and no answer may be wrong.
A repair must then free every stake, give nobody another's chips, and leave an audit that tells of it.
"""

import argparse
import asyncio
import shutil
import sys
import tempfile
import traceback
from collections import Counter
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from random import Random

import httpx

from stakehall.books import reversal_of
from stakehall.client import Refusal
from stakehall.core.configuration import Configuration
from stakehall.engine import Catalog
from stakehall.messages.calls.history import FindHand
from stakehall.messages.calls.wallet import AskBalance, AskEscrows, BookOnce
from stakehall.messages.names import is_room, room_id
from stakehall.messages.records.stakes import reversal_subject
from stakehall.repair.procedure import repair
from stakehall.service.logs import configure_logs
from stakehall.settings import load_settings
from stakehall.store.registry import read_names
from stakehall.texts import Library
from stakehall.transport.waiting import stop_task
from stakehall_cli import hosting
from stakehall_cli.upkeep import save_projections
from tests.support.answers import changes_in
from tests.support.audit import audit_of
from tests.support.hall import ADMIN_TOKEN, Visitors, eventually, start_match, variables
from tests.support.old_hall import store_in
from tests.support.served_rooms import ROOM, play_to_hand

HARMS = ("cut", "delete", "flip")
PASSWORD = "a password"
_UNANSWERED_S = 1.5
_CASE_S = 180

_games = cache(lambda: (Catalog.bundled(), Library(None)))


def harm(file, how, chance):
    data = bytearray(file.read_bytes())
    if how == "delete":
        file.unlink()
    elif how == "cut":
        file.write_bytes(data[: chance.randrange(len(data))])
    else:
        data[chance.randrange(len(data))] ^= 1 << chance.randrange(8)
        file.write_bytes(data)


def block_of(data, stream):
    """The file with a small stream's messages."""
    (block,) = data.glob(f"jetstream/*/streams/{stream}/msgs/*.blk")
    return block


@asynccontextmanager
async def serving(url, data):
    """Every service on one context, as under `up`, but going on after damage is found, as a cluster does."""
    settings = load_settings({"nats": url, "data": data}, variables())
    services = hosting.import_services(hosting.SERVICES)

    async def run(context, name):
        if name == "gateway":
            return await services[name].run(context, listener)
        await context.edits.loaded.wait()
        return await services[name].run(context)

    with hosting.listen("127.0.0.1", 0) as listener:
        hall = Visitors(f"http://127.0.0.1:{listener.getsockname()[1]}")
        async with hosting.hall_context(settings, *_games(), hosting.connect(settings, "hall")) as context:
            tasks = [asyncio.create_task(run(context, name)) for name in services]
            try:
                yield context, hall
                assert not [task.result() for task in tasks if task.done()], "a service has stopped"
            finally:
                await hall.close()
                await asyncio.gather(*map(stop_task, tasks))


async def repair_store(url, connection):
    hall = Configuration(load_settings({"nats": url}, variables()), _games()[0])
    return await repair(
        connection, hall, partial(asyncio.sleep, 0), partial(save_projections, connection, hall)
    )


@dataclass
class SoundHall:
    """A stopped hall, and what is true of it."""

    data: Path
    tokens: dict = field(default_factory=dict)
    ended: list = field(default_factory=list)
    live: list = field(default_factory=list)
    tournaments: list = field(default_factory=list)
    """One that has paid its prizes, and one in its second round."""
    answers: dict = field(default_factory=dict)
    """By the asker's name and the path."""
    names: dict = field(default_factory=dict)
    """By id."""
    played_for: Counter = field(default_factory=Counter)
    """Each player's chips by id, less the admin's corrections."""

    async def fill(self):
        async with store_in(self.data) as (url, connection):
            async with serving(url, self.data) as (context, hall):
                await hall.spectator.request("GET", "/readyz")
                questions = await self._play(hall)
                await _reverse_a_hand(context.bus)
                self.answers = await self.ask(context, hall, questions)
                assert len(self.answers) == len(questions)
                self.names = await read_names(connection)
                chips = await _chips(context, self.names)
            self.played_for = _less_corrections(chips, self.names, await audit_of(url))
            await save_projections(connection, context)
        return self

    async def ask(self, context, hall, questions):
        """The answers that come. Once damage has been found, none is waited for."""
        answers = {}

        async def ask(name, path):
            token = ADMIN_TOKEN if name == "admin" else self.tokens.get(name)
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            while (answer := await http.get(path, headers=headers)).status_code == 503:
                if "damaged" in answer.text:
                    return
                await asyncio.sleep(0.1)
            answers[name, path] = answer.status_code, answer.json()

        async with httpx.AsyncClient(base_url=hall.url, trust_env=False, verify=False, timeout=60) as http:
            asking = asyncio.gather(*(ask(*question) for question in questions))
            await asyncio.wait([asking, context.damage], timeout=60, return_when=asyncio.FIRST_COMPLETED)
            with suppress(TimeoutError):
                async with asyncio.timeout(_UNANSWERED_S):
                    await asking
        return answers

    async def play_round(self, hall, tournament):
        """Its one match is resigned. Returns once the tournament has gone on."""
        match = await eventually(partial(_match_in_play, hall, tournament))
        loser = (await hall.spectator.match(match)).players[0]
        await hall.client(self.tokens.get(loser)).move(match, "resign")

        async def has_gone_on():
            is_over = (await hall.spectator.tournaments.get(tournament)).ended_at
            return is_over or await _match_in_play(hall, tournament) not in (None, match)

        await eventually(has_gone_on)

    async def _play(self, hall):
        admin, players = partial(_admin, hall), {name: hall.client() for name in ("ann", "bob", "dan", "cat")}
        for scope in ("four_in_a_row", "poker_room"):
            await admin("PATCH", f"settings/{scope}", {"set": {"turn_time": "1d"}})
        await admin("PATCH", "settings/poker_room", {"set": {"hand_pause": "5ms", "rabbit_time": "5ms"}})
        for name, player in players.items():
            await player.sign_up(name, PASSWORD)
        ann, bob, dan, cat = players.values()
        self.tokens = {name: player.token for name, player in players.items()}
        await admin("POST", "accounts/cat/adjustments", {"chips": 7777, "id": "a", "reason": "a prize"})
        await admin("POST", "accounts/dan/adjustments", {"chips": 2000, "id": "b", "reason": "a prize"})
        for pair, stake, moves in [
            ((ann, bob), 100, 7),
            ((cat, dan), 1500, 7),
            ((bob, cat), 50, 10),
            ((ann, dan), 70, 7),
        ]:
            match = await start_match(pair, "four_in_a_row", stake)
            for column in "abababa" if moves == 7 else "abcdefgabc":
                await pair[(await hall.spectator.match(match)).to_act[0]].move(match, column)
            (self.ended if moves == 7 else self.live).append(match)
        await ann.wallet()
        await admin("POST", f"matches/{self.ended[0]}/reverse", {"reason": "a mistake"})
        for player in (ann, bob):
            await player.room_move(ROOM, f"sit {player is bob:d} 300")
        await play_to_hand(3, [ann, bob])
        for entrants in ([ann, bob], [ann, bob, dan]):
            self.tournaments.append(await _begin_tournament(entrants))
            await self.play_round(hall, self.tournaments[-1])
        self.live.append(await start_match([dan, cat], "four_in_a_row", 20))
        await cat.say(self.live[0], "good luck")
        table = await dan.open_table("chess", 10)
        await admin("POST", "bans", {"address": "203.0.113.9", "minutes": 0})
        await admin("PUT", "standing-tables/club", {"game": "reversi", "stake": 5})
        self.tokens["gone"] = await _logged_out(hall)
        questions = [
            (name, f"/v1/{path}") for name in players for path in ("wallet", "wallet/statement", "profile")
        ]
        questions += [
            (None, f"/v1/matches/{match}{part}")
            for match in self.ended + self.live
            for part in ("", "/history")
        ]
        questions += [(None, f"/v1/tournaments/{each}") for each in self.tournaments]
        questions += [("ann", f"/v1/rooms/{ROOM}{part}") for part in ("", "/hands", "/hands/1")]
        questions += [
            (None, f"/v1/tables/{table.id}"),
            (None, "/v1/leaderboards/four_in_a_row"),
            ("gone", "/v1/wallet"),
        ]
        questions += [
            ("admin", f"/v1/admin/{path}") for path in ("bans", "trail", "settings", "standing-tables")
        ]
        return [*questions, (None, f"/v1/matches/{self.live[0]}/chat")]


async def try_damage(sound, data):
    """Checks a damaged copy of the hall. Returns `whole`, `found by the hall` or `found by the audit`."""
    async with store_in(data) as (url, connection):
        async with serving(url, data) as (context, hall):
            answers = await sound.ask(context, hall, sound.answers)
            found = context.damage.done()
        for (name, path), (status, answer) in answers.items():
            if not (path.endswith("/chat") and not answer.get("lines")):  # chat lines may be lost unnoticed
                old_status, old = sound.answers[name, path]
                assert not (wrong := changes_in(path, old, answer)) and status == old_status, wrong
        problems = [str(problem) for problem in (await audit_of(url)).problems]
        if not (found or problems):
            assert answers.keys() == sound.answers.keys(), sound.answers.keys() - answers.keys()
            assert await repair_store(url, connection) == []
            return "whole"
        assert found or any("stakehall repair" in problem for problem in problems), problems
        assert await repair_store(url, connection), (found and context.damage.result(), problems)
        await assert_repaired(sound, url, connection, data)
        return "found by the hall" if found else "found by the audit"


async def assert_repaired(sound, url, connection, data):
    report = await audit_of(url)
    assert (report.problems, report.ledger_sum) == ([], 0), report.problems
    assert report.repairs
    assert await repair_store(url, connection) == []
    async with serving(url, data) as (context, hall):
        await hall.spectator.request("GET", "/readyz")
        for match in sound.ended + sound.live:
            await _assert_no_result_is_guessed(sound, hall, match)
        for tournament in sound.tournaments:
            await _assert_no_standing_is_guessed(sound, hall, tournament)
        await eventually(partial(_holds_only_rooms, context))
        await _assert_a_name_gives_only_its_own_chips(context, hall, sound)
        await _play_on(hall)
        chips = await _chips(context, sound.names)
        assert not context.damage.done(), context.damage.result()
    report = await audit_of(url)
    assert report.problems == [], report.problems
    assert (left := _less_corrections(chips, sound.names, report)) == sound.played_for, (
        left,
        sound.played_for,
    )


async def _assert_no_result_is_guessed(sound, hall, match):
    """A match is as it was, or called off, or gone. One that is still in play is then called off."""
    _, old = sound.answers[None, f"/v1/matches/{match}"]
    try:
        new = await hall.spectator.request("GET", f"/v1/matches/{match}")
    except Refusal as refusal:
        assert refusal.code == "not_found", refusal
        return
    if new["state"] == "called_off":
        assert new["result"]["reason"] == "damage"
        return
    assert (new["state"], new["moves"], new["view"]) == (old["state"], old["moves"], old["view"])
    if new["state"] == "playing":
        await _admin(hall, "POST", f"matches/{match}/call-off", {"reason": "the end of a test"})


async def _assert_no_standing_is_guessed(sound, hall, tournament):
    """It is as it was, or called off, or gone. One that is still in play goes on, and is then called off."""
    _, old = sound.answers[None, path := f"/v1/tournaments/{tournament}"]
    try:
        new = await hall.spectator.request("GET", path)
    except Refusal as refusal:
        assert refusal.code == "not_found", refusal
        return
    if new["state"] == "called_off":
        assert new["cause"] == "failed"
        return
    assert new["state"] == old["state"]
    assert _scores(new) == _scores(old)
    if new["state"] == "playing":
        try:
            await sound.play_round(hall, tournament)
        except Refusal as refusal:
            assert refusal.code == "unauthorized", refusal  # a repair of the accounts ends every login
        await hall.admin.tournaments.call_off(tournament, "the end of a test")


def _scores(tournament):
    """A lost account is shown under another name."""
    return [(each["place"], each["score"], each["prize"]) for each in tournament["standings"]]


async def _begin_tournament(entrants):
    made = await entrants[0].tournaments.create(
        "Cup", "four_in_a_row", "round_robin", entry=30, round_pause="0s"
    )
    for player in entrants:
        await player.tournaments.join(made.id)
    return (await entrants[0].tournaments.start(made.id)).id


async def _match_in_play(hall, tournament):
    """Just after a repair, a tournament may still show one that has been called off or lost."""
    for last in (await hall.spectator.tournaments.get(tournament)).rounds[-1:]:
        for match in filter(None, (each.match for each in last.pairings)):
            with suppress(Refusal):
                if (await hall.spectator.match(match)).state == "playing":
                    return match
    return None


async def _holds_only_rooms(context):
    return all(map(is_room, (await context.bus.call(AskEscrows())).escrows))


async def _assert_a_name_gives_only_its_own_chips(context, hall, sound):
    try:
        await hall.client().log_in("cat", PASSWORD)
    except Refusal as refusal:
        assert refusal.code == "unauthorized", refusal
        await (stranger := hall.client()).sign_up("cat", "another password")
        assert (await stranger.wallet()).available == context.settings.starting_chips
    with suppress(Refusal):
        raise AssertionError(
            f"a login that had ended works: {await hall.client(sound.tokens['gone']).wallet()}"
        )


async def _play_on(hall):
    """A payout after the repair must not be taken for a repeat of one before it."""
    match, (loser, winner) = await hall.match(stake=100)
    await loser.move(match, "resign")
    assert (await winner.wallet()).available == 1090

    async def seated():
        with suppress(Refusal):
            return await winner.room_move(ROOM, "sit")

    await eventually(seated)


async def _reverse_a_hand(bus):
    """As reversing a flag does."""
    hand = await bus.call(FindHand(match=room_id(ROOM), hand=1))
    reversal = reversal_of(hand.settlement, "a mistake")
    await bus.call(BookOnce(subject=reversal_subject(reversal.match, 1), request=reversal))


async def _logged_out(hall):
    await (client := hall.client()).log_in("ann", PASSWORD)
    token = client.token
    await client.log_out()
    return token


def _admin(hall, method, path, body):
    return hall.admin.request(method, f"/v1/admin/{path}", body)


async def _chips(context, players):
    balances = {player: await context.bus.call(AskBalance(player=player)) for player in players}
    return {player: balance.available + balance.held for player, balance in balances.items()}


def _less_corrections(chips, names, report):
    """A damaged ledger may lose corrections, and a repair may add some. The audit lists them all."""
    left = Counter(chips)
    for correction in report.corrections:
        if correction.kind != "called_off":
            for player, name in names.items():  # a lost account is listed by its id
                left[player] -= correction.postings.get(name, 0) + correction.postings.get(player, 0)
    return left


async def sweep(folder, seed, only):
    sound, outcomes = await SoundHall(folder / "sound").fill(), Counter()
    paths = [*sound.data.glob("jetstream/**/*"), *sound.data.glob("history.sqlite*")]
    for file in sorted(filter(Path.is_file, paths)):
        for how in HARMS if file.stat().st_size else ("delete",):
            name = f"{how} {str(file.relative_to(sound.data)).rpartition('streams/')[2]}"
            if any(word in name for word in only):
                data = shutil.copytree(sound.data, folder / "damaged")
                harm(data / file.relative_to(sound.data), how, Random(f"{seed} {name}"))
                try:
                    async with asyncio.timeout(_CASE_S):
                        outcome = await try_damage(sound, data)
                except Exception:
                    outcome = "FAILED"
                    traceback.print_exc(limit=-3)
                print(f"{name}: {outcome}", flush=True)
                outcomes[outcome] += 1
                shutil.rmtree(data)
    print(dict(outcomes))
    return outcomes["FAILED"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("only", nargs="*", default=[""], help="only the cases with one of these words")
    options = parser.parse_args()
    configure_logs("critical")
    with tempfile.TemporaryDirectory(prefix="stakehall-damage-") as folder:
        sys.exit(1 if asyncio.run(sweep(Path(folder), options.seed, options.only)) else 0)


if __name__ == "__main__":
    main()
