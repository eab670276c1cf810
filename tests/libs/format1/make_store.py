"""Makes store.tar.xz, a hall that release 1.0.0 (commit 1900857) has filled. No test runs this.

Run it with that release's Python, from that release's folder, on nats-server 2.10.27:

    STAKEHALL_NATS_SERVER=nats-server-2.10.27 PYTHONPATH=. .venv/bin/python make_store.py store.tar.xz

The file holds the data folder, a backup, an export and downloads, and in `facts.json` the answers that the
release gave. Its passwords and tokens open nothing but this store.
"""

import asyncio
import json
import sys
import tarfile
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from random import Random

import httpx
from stakehall.events.table_calls import JoinLate
from stakehall.log import layout
from stakehall.log.streams import Stream, ask_jetstream

from stakehall.client import Refusal
from stakehall.engine import Catalog
from stakehall.local import DataFolder, find_nats_server, own_server
from stakehall.service.logs import configure_logs
from tests.support.hall import ADMIN_TOKEN, eventually, services_on, stakehall, start_match

PASSWORD = "a password"
ROOM, SECOND_ROOM = "MonteCarlo", "Macau"
GAMES = [module.id for module in Catalog.bundled() if not module.is_room]
UNTIMED = ("high_card", "hot_potato", "reflexes")
PAUSES = {
    "dice_duel": ["round_pause"],
    "escoba": ["hand_pause"],
    "high_card": ["deal_time", "peek_time", "round_pause"],
    "hot_potato": ["catch_time", "max_head_start", "round_pause"],
    "liars_dice": ["reveal_time"],
    "memory": ["reveal_time"],
    "poker": ["hand_pause", "runout_pause"],
    "poker_room": ["hand_pause", "runout_pause", "rabbit_time"],
    "reflexes": ["min_wait", "round_pause"],
    "rock_paper_scissors": ["round_pause"],
    "truco": ["hand_pause"],
    "uno": ["start_delay"],
}
EDITS = {
    "hot_potato": {"min_fuse": "100ms", "max_fuse": "400ms"},
    "reflexes": {"max_wait": "20ms"},
    "poker_room": {"rooms": [SECOND_ROOM], "kick_block": "1h", "reconnect_time": "1h"},
    "four_in_a_row": {"turn_time": "1d"},
    "hall": {
        "fee_percent": "4",
        "table_lifetime": "1d",
        "invitation_lifetime": "1d",
        "quick_match.ticket_lifetime": "30m",
    },
}


class Filler:
    def __init__(self, services, hall, context, folder):
        self.services, self.hall, self.context, self.folder = services, hall, context, folder
        self.players = {}
        self.chance = Random(1)
        self.facts = {"ended": {}, "live": {}, "tables": [], "answers": [], "cut_short": {}}

    def admin(self, method, path, body=None):
        return self.hall.admin.request(method, f"/v1/admin/{path}", body)

    async def sign_up(self, *names):
        for name in names:
            self.players[name] = self.hall.client(patience_s=20)
            await self.players[name].sign_up(name, PASSWORD)
        return [self.players[name] for name in names]

    async def play(self, match, moves, choose=None):
        """Up to so many moves. Returns the last snapshot."""
        while not (seen := await self.hall.spectator.match(match)).result:
            movers = [self.players[name] for s in seen.to_act if (name := seen.players[s]) in self.players]
            if not movers:
                await asyncio.sleep(0.01)
            elif moves <= 0:
                break
            elif (own := await movers[0].match(match)).legal:
                with suppress(Refusal):
                    await movers[0].move(match, (choose or self.chance.choice)(own.legal), turn=own.turn)
                    moves -= 1
        return seen

    async def configure(self):
        for scope in [*GAMES, "poker_room", "hall"]:
            keys = {} if scope in (*UNTIMED, "hall") else {"turn_time": "20m"}
            keys |= dict.fromkeys(PAUSES.get(scope, ()), "5ms") | EDITS.get(scope, {})
            await self.admin("PATCH", f"settings/{scope}", {"set": keys})
        await self.admin("PUT", "password", {"password": "the admin's password"})
        await self.admin("PUT", "standing-tables/club", {"game": "reversi", "stake": 5})
        await asyncio.sleep(1)

    async def play_games(self, games=GAMES):
        people = await self.sign_up("Ada", "ben", "cat", "dan")
        for game in games:
            for kind, moves in [("ended", 24), ("live", 2)][: 1 if game in UNTIMED else 2]:
                pair = self.chance.sample(people, 2)
                table = await pair[0].open_table(game, 10)
                match = (await pair[1].join(table.id)).match
                if not (await self.play(match, moves)).result and kind == "ended":
                    with suppress(Refusal):
                        await pair[0].move(match, "resign")
                is_over = (await pair[0].match(match)).result
                self.facts["ended" if is_over else "live"][match] = game
                self.facts["tables"].append(table.id)
        table = await people[0].open_table("tictactoe", 0)
        await self.play(match := (await people[0].seat_bots(table.id)).match, 9)
        self.facts["ended"][match] = "tictactoe"

    async def use_the_lobby(self):
        ada, ben, cat, dan = (self.players[name] for name in ("Ada", "ben", "cat", "dan"))
        await ada.join("standing-club")
        self.facts["live"][(await ben.join("standing-club")).match] = "reversi"
        left = await cat.open_table("checkers", 20)
        await cat.leave(left.id)
        waiting, duel = await cat.open_table("chess", 0), await dan.open_table("chess", 30, invite=["Ada"])
        self.facts["tables"] += ["standing-club", left.id, waiting.id, duel.id]
        self.facts["open_table"] = waiting.id
        self.facts["ticket"] = (await dan.take_ticket("checkers", 15)).id

    async def use_the_desk(self):
        ada, ben = self.players["Ada"], self.players["ben"]
        for verb in ("reverse", "call-off"):
            match = await start_match([ada, ben], "four_in_a_row", 50)
            await self.play(match, 2)
            if verb == "reverse":
                await ben.move(match, "resign")
                await ada.wallet()
            await self.admin("POST", f"matches/{match}/{verb}", {"reason": "a test"})
            self.facts["ended"][match], self.facts[verb] = "four_in_a_row", match
        await self.admin("POST", "accounts/cat/adjustments", {"chips": 77, "id": "gift", "reason": "a gift"})
        _, fay = await self.sign_up("eve", "fay")
        await self.admin(
            "POST", "bans", {"player": "eve", "minutes": 0, "reason": "rude", "account_only": True}
        )
        await self.admin("POST", "bans", {"address": "203.0.113.9", "minutes": 600})
        self.facts["ended_login"] = fay.token
        await fay.log_out()
        await fay.log_in("fay", PASSWORD)
        await ada.request("PATCH", "/v1/profile", {"country": "AR"})
        self.players["zed@libera"] = self.hall.client(await self.hall.admin.bridge_token("libera", "zed"))
        login = await self.admin("POST", "tokens", {"password": "the admin's password"})
        self.facts["admin_login"] = login["token"]
        self.facts["chat"] = next(iter(self.facts["live"]))
        for name in (await ada.match(self.facts["chat"])).players:
            await self.players[name].say(self.facts["chat"], f"good luck from {name}")

    async def play_in_the_room(self):
        gus, hal, ivy = await self.sign_up("Gus", "hal", "ivy")
        await ivy.room_move(ROOM, "sit")
        await self.admin("POST", f"rooms/{ROOM}/kicks", {"player": "ivy", "message": "cool off"})
        for player in (gus, hal):
            room = (await player.room_move(ROOM, "sit")).match
        while ((await self.play(room, 1, lambda legal: legal[1])).view["hand"] or {}).get("number", 0) < 11:
            pass
        await self.play(room, 1, lambda legal: legal[1])
        await gus.say(room, "nice hand")
        self.facts["room"] = room

    async def leave_strays(self):
        """Strays, and records that lost their place, as a cluster's change of leader leaves them."""
        link, match = self.context.link, self.facts["chat"]
        log = layout.matches(link, int(match[0])), f"matches.{match[0]}.{match}"
        places = [(layout.ledger(link), "ledger"), log, (layout.stakes(link), f"stakes.match.{match}")]
        await self.services.stop("wallet", "table")
        for stream, subject in places:
            await stream.append(subject, (await stream.last(subject)).data, None)
            await stream.append(subject, b"+OK\r\n\xff a reply", None)
        await layout.lobby(link).append("lobby.nobody", b'{"stream":"LOBBY"}', None)
        await layout.trail(link).append("trail", b"", None)
        await self.services.start("wallet", "table")
        await self.services.ready()
        await asyncio.sleep(3)

    async def record_answers(self):
        facts, people = self.facts, ["Ada", "ben", "cat", "dan", "Gus", "hal", "zed@libera"]
        questions = [
            (name, f"/v1/{path}") for name in people for path in ("wallet", "wallet/statement", "profile")
        ]
        questions += [(None, f"/v1/players/{n}/{part}") for n in people for part in ("matches", "scores")]
        questions += [(None, f"/v1/leaderboards/{game}") for game in ("chess", "poker", "four_in_a_row")]
        questions += [(None, f"/v1/tables/{table}") for table in facts["tables"]]
        for match in facts["ended"] | facts["live"]:
            viewer = (await self.hall.spectator.match(match)).players[0]
            questions += [(None, f"/v1/matches/{match}"), (None, f"/v1/matches/{match}/terms")]
            questions += [(viewer, f"/v1/matches/{match}"), (viewer, f"/v1/matches/{match}/history")]
        questions += [(None, f"/v1/matches/{match}/chat") for match in (facts["chat"], facts["room"])]
        questions += [("Gus", f"/v1/rooms/{ROOM}{part}") for part in ("", "/hands", "/hands/2", "/hands/10")]
        questions += [("dan", f"/v1/tickets/{facts['ticket']}"), ("eve", "/v1/wallet")]
        desk = ["trail?limit=500", "bans", "standing-tables", "settings", f"rooms/{ROOM}/players"]
        questions += [("admin", f"/v1/admin/{path}") for path in desk]
        facts["tokens"] = {name: player.token for name, player in self.players.items()}
        async with httpx.AsyncClient(base_url=self.hall.url, trust_env=False) as http:

            def get(name, path):
                token = ADMIN_TOKEN if name == "admin" else facts["tokens"].get(name)
                return http.get(path, headers={"Authorization": f"Bearer {token}"} if token else {})

            for name, path in questions:
                answer = await get(name, path)
                assert answer.is_success or name == "eve", (path, answer.text)
                facts["answers"].append([name, path, answer.status_code, answer.json()])
            for game in ("poker", "generala"):
                match = next(match for match, its in facts["ended"].items() if its == game)
                viewer = (await self.hall.spectator.match(match)).players[0]
                download = await get(viewer, f"/v1/matches/{match}/download")
                (self.folder / f"{game}.json").write_bytes(download.raise_for_status().content)

    async def write_files(self):
        async def run(*arguments):
            done = await asyncio.to_thread(stakehall, *arguments, "--data", self.folder / "data")
            assert not done.returncode, done.stdout + done.stderr
            return done.stdout

        self.facts["audit"] = json.loads(await run("audit", "--json"))
        await run("export", "--out", self.folder / "export.jsonl")
        await run("backup", "--out", self.folder / "hall.backup")

    async def cut_work_short(self):
        """Stops the services one by one, so that each kind of work is left half done."""
        services, link, found = self.services, self.context.link, self.facts["cut_short"]
        a, b, c, d, e = await self.sign_up(*(f"late{n}" for n in range(5)))
        self.facts["tokens"] |= {player.username: player.token for player in (a, b, c, d, e)}
        for name in ("payout_unbooked", "payout_unsent"):
            found[name] = await start_match([a, b], "dots_and_boxes", 100)
        table = await a.open_table("uno", 10, seats=3)
        await b.join(table.id)

        async def dealt():
            return (await a.table(table.id)).match

        found["join_unrecorded"] = await eventually(dealt)
        await self.play(found["join_unrecorded"], 0)
        tables = {
            name: (await c.open_table("dots_and_boxes", 0)).id for name in ("no_log", "unbooked", "unsent")
        }
        found["tables"] = tables

        async def begin(*calls):
            tasks = [asyncio.create_task(call) for call in calls]
            await asyncio.sleep(2)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

        first = await d.take_ticket("gomoku", 0)
        await services.stop("wallet", "clock", "bots", "history")
        found["paired_ticket"] = first.id
        await begin(e.take_ticket("gomoku", 0))
        late_join = JoinLate(match=found["join_unrecorded"], player="late2", seats=3)
        await begin(
            d.join(tables["no_log"]), e.room_move(SECOND_ROOM, "sit"), self.context.bus.call(late_join)
        )
        await services.stop("table")
        await services.start("wallet")
        await asyncio.sleep(2)
        await services.stop("wallet")
        await services.start("table")
        await asyncio.sleep(3)
        await b.move(found["payout_unbooked"], "resign")
        await begin(d.join(tables["unbooked"]))
        await self.reconfigure("STAKES", max_msg_size=1)
        await b.move(found["payout_unsent"], "resign")
        await begin(d.join(tables["unsent"]))
        await services.stop("table", "matchmaking", "gateway")
        await self.reconfigure("STAKES", max_msg_size=-1)
        for name in await layout.stream_names(link):  # or the file would empty itself as the days pass
            await self.reconfigure(name, max_age=0)

    async def reconfigure(self, name, **changes):
        config = (await Stream(self.context.link, name, "").info())["config"]
        await ask_jetstream(self.context.link, f"STREAM.UPDATE.{name}", config | changes)


async def fill(folder):
    data = DataFolder(folder / "data")
    async with (
        own_server(data, find_nats_server()) as server,
        services_on(server.url, data.path) as (services, hall),
        services.context() as context,
    ):
        filler = Filler(services, hall, context, folder)
        for step in (
            filler.configure,
            filler.play_games,
            filler.use_the_lobby,
            filler.use_the_desk,
            filler.play_in_the_room,
            filler.leave_strays,
            filler.record_answers,
            filler.write_files,
            filler.cut_work_short,
        ):
            print(step.__name__, flush=True)
            await step()
    return filler.facts | {"stopped_at": time.time_ns() // 1_000_000}


def without_owner(member):
    return member.replace(uid=0, gid=0, uname="", gname="", mtime=0, deep=False)


def main(out):
    configure_logs("error")
    with tempfile.TemporaryDirectory() as name, tarfile.open(out, "w:xz", preset=9) as packed:
        folder = Path(name)
        (folder / "facts.json").write_text(json.dumps(asyncio.run(fill(folder))))
        kept = [*folder.glob("*.*"), folder / "data/jetstream", *folder.glob("data/history.sqlite*")]
        for path in sorted(kept):
            packed.add(path, path.relative_to(folder), filter=without_owner)


if __name__ == "__main__":
    main(sys.argv[1])
