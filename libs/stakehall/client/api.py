"""The HTTP half of the client."""

import ssl
from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import Any, Self

import httpx
import orjson

from stakehall.client.live import Live
from stakehall.client.paths import match_path, new_id, not_an_address, part
from stakehall.client.retry import Patience, refusal_in
from stakehall.client.shuffles import Shuffles
from stakehall.client.tournaments import TournamentsClient
from stakehall.engine.bot import Level
from stakehall.messages.calls.flags import Flags, ReversedFlag
from stakehall.messages.calls.history import PastMatches, Scores, Statement
from stakehall.messages.calls.lobby import Engagements, MatchList, TableList
from stakehall.messages.calls.receipts import HallProof
from stakehall.messages.calls.table import WatchLink
from stakehall.messages.calls.wallet import Balance
from stakehall.messages.records.lobby import Table
from stakehall.messages.records.tickets import Ticket
from stakehall.messages.refusals import Refusal, Unavailable
from stakehall.messages.snapshots import History, Snapshot
from stakehall.signing.notes import BadNote, SignedNote, VerifierKey
from stakehall.signing.receipts import read_receipt

_TIMEOUT_S = 35


class Client:
    """One player, or with no token a spectator. Use it with `async with`.

    A call raises Refusal. It raises Unavailable only once the hall has been away for `patience_s`.
    With `pledges` it mixes its own entropy into every deal, and `shuffles` keeps what proves that.
    """

    def __init__(
        self, url: str, token: str | None = None, *, patience_s: float = 60, pledges: bool = True
    ) -> None:
        self.url = url.rstrip("/")
        self.token = token
        self.username: str | None = None
        """Known after `sign_up`, `come_as_guest` or `log_in`."""
        self.hall_key: str | None = None
        """The first public key that the hall showed. Set it beforehand to require one that you kept."""
        self.patience_s = patience_s
        self._http = httpx.AsyncClient(
            base_url=self.url, timeout=_TIMEOUT_S, verify=_trust(), trust_env=False
        )
        self._retries = 0
        self.shuffles = Shuffles(self, pledges=pledges)
        self.tournaments = TournamentsClient(self)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self.shuffles.close()
        await self._http.aclose()

    async def request(
        self, method: str, path: str, body: object = None, query: Mapping[str, Any] | None = None
    ) -> Any:
        """Any route, by its path. Gives the answer's JSON, or its plain text."""
        patience = Patience(self.patience_s)
        given = {name: value for name, value in (query or {}).items() if value is not None}
        while True:
            try:
                return await self._send(method, path, body, given)
            except Refusal as refusal:
                await patience.wait(refusal)
                self._retries += 1

    async def sign_up(
        self,
        username: str,
        password: str,
        *,
        country: str | None = None,
        avatar: str | None = None,
        sign_up_code: str | None = None,
        bot: bool = False,
    ) -> None:
        """A guest who signs up keeps their matches. `bot` makes a bot account, for good."""
        body: dict[str, object] = {
            "username": username,
            "password": password,
            "country": country,
            "avatar": avatar,
        }
        body |= {"sign_up_code": sign_up_code} if sign_up_code else {}
        body |= {"bot": True} if bot else {}
        retries = self._retries
        try:
            self._enter(await self.request("POST", "/v1/accounts", body))
        except Refusal as refusal:
            if refusal.code not in ("username_taken", "code_needed") or retries == self._retries:
                raise
            try:  # the attempt that went unanswered may be what took the name, or used up the code
                await self.log_in(username, password)
            except Refusal:
                raise refusal from None

    async def come_as_guest(self) -> None:
        """For free, unrated games, in a hall that is open."""
        self._enter(await self.request("POST", "/v1/guests"))

    async def log_in(self, username: str, password: str) -> None:
        self._enter(await self.request("POST", "/v1/tokens", {"username": username, "password": password}))

    async def log_out(self) -> None:
        try:
            await self.request("DELETE", "/v1/tokens/current")
        except Refusal as refusal:
            if refusal.code != "unauthorized":
                raise
        self.token = self.username = None

    async def rename(self, username: str) -> None:
        self.username = (await self.request("PATCH", "/v1/profile", {"username": username}))["username"]

    async def export(self) -> dict[str, Any]:
        """All that the hall holds about this player."""
        return dict(await self.request("GET", "/v1/profile/export"))

    async def erase(self, password: str = "") -> None:
        """Erases this account for good. An account with no password needs none."""
        retries = self._retries
        try:
            await self.request("POST", "/v1/profile/erase", {"password": password})
        except Refusal as refusal:
            # The attempt that went unanswered may be what ended the token.
            if refusal.code != "unauthorized" or retries == self._retries:
                raise
        self.token = self.username = None

    async def block(self, player: str, blocked: bool = True) -> None:
        """Stops a player from inviting this one, or with False lets them again."""
        await self.request("PUT" if blocked else "DELETE", f"/v1/profile/blocked/{part(player)}")

    async def mute(self, player: str, muted: bool = True) -> None:
        """Hides a player's chat from this one, or with False shows it again."""
        await self.request("PUT" if muted else "DELETE", f"/v1/profile/muted/{part(player)}")

    async def blocks(self) -> dict[str, list[str]]:
        """The names under `blocked` and `muted`."""
        return dict(await self.request("GET", "/v1/profile/blocks"))

    async def push_status(self) -> dict[str, str | None]:
        """The hall's public `key` for Web Push, and the `endpoint` of this login's subscription."""
        return dict(await self.request("GET", "/v1/push"))

    async def subscribe_to_push(self, endpoint: str, p256dh: str, auth: str) -> None:
        """Has this player's notices sent to a browser's subscription, until this login ends."""
        body = {"endpoint": endpoint, "keys": {"p256dh": p256dh, "auth": auth}}
        await self.request("PUT", "/v1/push/subscription", body)

    async def unsubscribe_from_push(self) -> None:
        await self.request("DELETE", "/v1/push/subscription")

    async def bridge_token(self, network: str, name: str, *, sign_up_code: str | None = None) -> str:
        """For the admin: a fresh token for `name@network`, whose account is made if `sign_up` allows."""
        body = {"network": network, "name": name, "sign_up_code": sign_up_code}
        return str((await self.request("POST", "/v1/admin/bridge-tokens", body))["token"])

    async def make_sign_up_code(self, *, uses: int = 1, lifetime: str = "7d") -> dict[str, Any]:
        """For the admin: a `code` for `sign_up`, and its link as `url`."""
        return dict(
            await self.request("POST", "/v1/admin/sign-up-codes", {"uses": uses, "lifetime": lifetime})
        )

    async def sign_up_codes(self) -> list[dict[str, Any]]:
        """For the admin, newest first."""
        return list((await self.request("GET", "/v1/admin/sign-up-codes"))["codes"])

    async def revoke_sign_up_code(self, code: str) -> None:
        await self.request("DELETE", f"/v1/admin/sign-up-codes/{part(code)}")

    async def accounts(self, **query: object) -> dict[str, Any]:
        """For the admin: a page of `accounts`, and the `next` to send as `before`."""
        return dict(await self.request("GET", "/v1/admin/accounts", query=query))

    async def flags(self) -> Flags:
        """For the admin: play that looks like farming."""
        return Flags.model_validate(await self.request("GET", "/v1/admin/flags"))

    async def reverse_flag(self, flag: str, reason: str) -> ReversedFlag:
        """For the admin: reverses every match that a flag lists."""
        path = f"/v1/admin/flags/{part(flag)}/reverse"
        return ReversedFlag.model_validate(await self.request("POST", path, {"reason": reason}))

    async def dismiss_flag(self, flag: str) -> None:
        await self.request("POST", f"/v1/admin/flags/{part(flag)}/dismiss")

    async def wallet(self) -> Balance:
        return Balance.model_validate(await self.request("GET", "/v1/wallet"))

    async def games(self, lang: str = "en") -> list[dict[str, Any]]:
        return list((await self.request("GET", "/v1/games", query={"lang": lang}))["games"])

    async def game_schema(self, game: str) -> dict[str, Any]:
        """The JSON Schemas of a game's `view` and `events`."""
        return dict(await self.request("GET", f"/v1/games/{part(game)}/schema"))

    async def open_table(
        self,
        game: str,
        stake: int = 0,
        *,
        seats: int = 2,
        invite: Sequence[str] = (),
        open_seats: bool = False,
        private: bool | None = None,
        bots: int = 0,
        level: Level = "normal",
        options: Mapping[str, object] | None = None,
        id: str | None = None,
    ) -> Table:
        """A table with `invite` is private, unless `private` is False."""
        body = {
            "game": game,
            "stake": stake,
            "seats": seats,
            "invite": list(invite),
            "open_seats": open_seats,
            "private": private,
            "bots": bots,
            "level": level,
            "options": options or {},
        }
        return await self.shuffles.take_seat("/v1/tables", {**body, "id": id or new_id()})

    async def table(self, table: str) -> Table:
        return Table.model_validate(await self.request("GET", f"/v1/tables/{part(table)}"))

    async def join(self, table: str, *, revision: str | None = None) -> Table:
        """With the `revision` of the table as it was seen, other terms are refused with `terms_changed`."""
        return await self.shuffles.take_seat(f"/v1/tables/{part(table)}/join", {"revision": revision})

    async def leave(self, table: str) -> Table:
        return await self._at_table(table, "leave")

    async def decline(self, table: str) -> Table:
        return await self._at_table(table, "decline")

    async def start(self, table: str) -> Table:
        return await self._at_table(table, "start")

    async def seat_bots(self, table: str, count: int = 1, *, level: Level = "normal") -> Table:
        """`count` is how many the table is to have in all. `level` is that of the new ones."""
        return await self._at_table(table, "bots", {"count": count, "level": level})

    async def tables(self, **filters: object) -> TableList:
        return TableList.model_validate(await self.request("GET", "/v1/tables", query=filters))

    async def live_matches(self, **filters: object) -> MatchList:
        return MatchList.model_validate(await self.request("GET", "/v1/matches", query=filters))

    async def engagements(self) -> Engagements:
        return Engagements.model_validate(await self.request("GET", "/v1/lobby/mine"))

    async def take_ticket(
        self,
        game: str,
        stake: int = 0,
        *,
        seats: int = 2,
        options: Mapping[str, object] | None = None,
        id: str | None = None,
    ) -> Ticket:
        body = {"game": game, "stake": stake, "seats": seats, "options": options or {}, "id": id or new_id()}
        return await self.shuffles.take_ticket(body)

    async def ticket(self, ticket: str) -> Ticket:
        return Ticket.model_validate(await self.request("GET", f"/v1/tickets/{part(ticket)}"))

    async def cancel_ticket(self, ticket: str) -> Ticket:
        return Ticket.model_validate(await self.request("DELETE", f"/v1/tickets/{part(ticket)}"))

    async def rematch(self, match: str) -> Table:
        return await self.shuffles.take_seat(f"/v1/matches/{part(match)}/rematch", {})

    async def match(self, match: str, *, key: str | None = None) -> Snapshot:
        """With the `key` of its link, anyone sees a private match as a spectator."""
        return await self.shuffles.look(match_path(match), key)

    async def watch_link(self, match: str, *, renew: bool = False) -> WatchLink:
        """For a private match, only its players and the admin get one. `renew` ends the earlier links."""
        method = "POST" if renew else "GET"
        return WatchLink.model_validate(await self.request(method, f"/v1/matches/{part(match)}/link"))

    async def move(
        self, match: str, move: str, *, turn: int | None = None, id: str | None = None
    ) -> Snapshot:
        """Returns once the move is stored. With `turn`, a delayed move cannot land on a later turn."""
        return await self._move(f"/v1/matches/{part(match)}/moves", move, turn, id)

    async def history(self, match: str, after: int = 0, *, key: str | None = None) -> list[Snapshot]:
        path = f"/v1/matches/{part(match)}/history"
        page = History.model_validate(await self.request("GET", path, query={"after": after, "key": key}))
        return page.steps + (await self.history(match, page.steps[-1].version, key=key) if page.more else [])

    async def hall(self) -> HallProof:
        """The hall's public key, and the ledger's checkpoint. Raises BadNote unless `hall_key` signed."""
        proof = HallProof.model_validate(await self.request("GET", "/v1/hall"))
        key = self.hall_key or proof.key
        SignedNote.parse(proof.signed_checkpoint).signer(VerifierKey.parse(key))
        self.hall_key = key
        return proof

    async def receipt(self, match: str, *, hand: int | None = None, key: str | None = None) -> str:
        """The signed note of a finished match, or of a room's hand, for `stakehall audit --receipt`.

        `key` is that of a private match's link. Raises BadNote unless `hall_key` signed it.
        """
        path = f"/v1/matches/{part(match)}/receipt"
        receipt = str(await self.request("GET", path, query={"hand": hand, "key": key}))
        note = SignedNote.parse(receipt)
        note.signer(VerifierKey.parse(self.hall_key or (await self.hall()).key))
        fields = read_receipt(note.text)
        if (fields["match"], fields.get("hand")) != (match, hand and str(hand)):
            raise BadNote("it is the receipt of another match or hand")
        return receipt

    async def download(self, match: str, *, hand: int | None = None) -> bytes:
        """The file that `stakehall verify` checks. A room's has the player's latest hands, or this `hand`."""
        return orjson.dumps(
            await self.request("GET", f"/v1/matches/{part(match)}/download", query={"hand": hand})
        )

    async def say(self, match: str, text: str) -> dict[str, Any]:
        """Writes in a match's or a room's chat, and gives the line as others read it."""
        body = {"id": new_id(), "text": text}
        return dict(await self.request("POST", f"/v1/matches/{part(match)}/chat", body))

    async def chat(self, match: str, *, key: str | None = None) -> list[dict[str, Any]]:
        return list(
            (await self.request("GET", f"/v1/matches/{part(match)}/chat", query={"key": key}))["lines"]
        )

    async def past_matches(self, player: str, **query: object) -> PastMatches:
        path = f"/v1/players/{part(player)}/matches"
        return PastMatches.model_validate(await self.request("GET", path, query=query))

    async def scores(self, player: str) -> Scores:
        return Scores.model_validate(await self.request("GET", f"/v1/players/{part(player)}/scores"))

    async def leaderboard(self, game: str | None = None, **query: object) -> Scores:
        """With no game, all games together. `since` and `until` may be a datetime, or Unix milliseconds."""
        path = "/v1/leaderboards" + ("" if game is None else f"/{part(game)}")
        query |= {name: value.astimezone() for name, value in query.items() if isinstance(value, datetime)}
        return Scores.model_validate(await self.request("GET", path, query=query))

    async def statement(self, **query: object) -> Statement:
        return Statement.model_validate(await self.request("GET", "/v1/wallet/statement", query=query))

    async def room(self, name: str) -> Snapshot:
        """An unknown name gives the default room. Its `match` works with `move` and `Live.watch`."""
        return await self.shuffles.look(f"/v1/rooms/{part(name)}")

    async def room_move(
        self, name: str, move: str, *, turn: int | None = None, id: str | None = None
    ) -> Snapshot:
        """A move or a command. `sit` returns once the player is seated."""
        return await self._move(f"/v1/rooms/{part(name)}/moves", move, turn, id)

    def live(self, *, hidden: bool = False) -> Live:
        """A WebSocket with this client's token. Use it with `async with`."""
        return Live(self.url, self.token, patience_s=self.patience_s, hidden=hidden, shuffles=self.shuffles)

    async def _at_table(self, table: str, verb: str, body: object = None) -> Table:
        answer = await self.request("POST", f"/v1/tables/{part(table)}/{verb}", body)
        return await self.shuffles.once_revealed(Table.model_validate(answer))

    async def _move(self, path: str, move: str, turn: int | None, id: str | None) -> Snapshot:
        pledge = self.shuffles.pledge_beside(move)
        answer = await self.request(
            "POST", path, {"id": id or new_id(), "move": move, "turn": turn, **pledge}
        )
        return self.shuffles.seen(Snapshot.model_validate(answer), has_sat=bool(pledge))

    def _enter(self, answer: Mapping[str, str]) -> None:
        self.username, self.token = answer["username"], answer["token"]

    async def _send(self, method: str, path: str, body: object, query: Mapping[str, Any]) -> Any:
        headers = {"Authorization": _bearer(self.token)} if self.token else {}
        try:
            answer = await self._http.request(method, path, json=body, params=query or None, headers=headers)
        except httpx.UnsupportedProtocol:
            raise not_an_address(self.url) from None
        except httpx.TransportError as error:
            raise Unavailable(f"cannot reach {self.url}: {str(error) or type(error).__name__}") from None
        if answer.headers.get("content-type") == "application/problem+json":
            raise refusal_in(answer.json())
        if not answer.is_success:  # it is a proxy's, or not a hall's at all
            cause = f"{self.url} answered with status {answer.status_code}"
            raise Unavailable(cause) if answer.is_server_error else Refusal("invalid", cause)
        if answer.headers.get("content-type", "").startswith("text/plain"):
            return answer.text
        try:
            return answer.json() if answer.content else None
        except ValueError:
            raise Refusal("invalid", f"{self.url} is not a hall: its answer is not JSON") from None


def _bearer(token: str) -> str:
    if not (token.isascii() and token.isprintable()) or token.endswith(" "):
        raise Refusal("unauthorized", "the token has a line break or another stray character; remove it")
    return f"Bearer {token}"


@cache
def _trust() -> ssl.SSLContext:
    """Loading the certificates takes longer than a whole match, so clients share them."""
    return ssl.create_default_context()
