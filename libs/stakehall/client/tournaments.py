"""The client's calls about tournaments: `client.tournaments`."""

from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from typing import TYPE_CHECKING, Any

from stakehall.client.live import Live
from stakehall.client.paths import check_subject, new_id, part
from stakehall.client.retry import Patience, refusal_in
from stakehall.messages.calls.tournaments import Tournament, TournamentList
from stakehall.messages.records.tournaments import FormatName

if TYPE_CHECKING:
    from stakehall.client.api import Client


class TournamentsClient:
    """With the `key` of its link, anyone sees a private tournament."""

    def __init__(self, client: "Client") -> None:
        self._client = client
        self._watches: list[tuple[Live, str]] = []

    async def create(
        self, name: str, game: str, format: FormatName, *, id: str | None = None, **terms: object
    ) -> Tournament:
        """`terms` are the other fields of `POST /v1/tournaments`. The organiser has not joined."""
        body = {"name": name, "game": game, "format": format, "id": id or new_id(), **terms}
        return Tournament.model_validate(await self._client.request("POST", "/v1/tournaments", body))

    async def get(self, tournament: str, *, key: str | None = None) -> Tournament:
        answer = await self._client.request("GET", _path(tournament), query={"key": key})
        return Tournament.model_validate(answer)

    async def list(self, **filters: object) -> TournamentList:
        answer = await self._client.request("GET", "/v1/tournaments", query=filters)
        return TournamentList.model_validate(answer)

    async def join(self, tournament: str, *, key: str | None = None) -> Tournament:
        """Returns once the entry is held."""
        return Tournament.model_validate(
            await self._client.shuffles.enter(_path(tournament, "join"), {"key": key})
        )

    async def leave(self, tournament: str) -> Tournament:
        """After the start this is a withdrawal, and the entry stays in the pool."""
        return await self._post(_path(tournament, "leave"))

    async def decline(self, tournament: str) -> Tournament:
        """Says no to an invitation."""
        return await self._post(_path(tournament, "decline"))

    async def start(self, tournament: str, *, rounds: int | None = None) -> Tournament:
        return await self._post(_path(tournament, "start"), {"rounds": rounds})

    async def cancel(self, tournament: str) -> Tournament:
        return await self._post(_path(tournament, "cancel"))

    async def call_off(self, tournament: str, reason: str) -> Tournament:
        """For the admin."""
        return await self._post(f"/v1/admin/tournaments/{part(tournament)}/call-off", {"reason": reason})

    async def reverse(self, tournament: str, reason: str) -> Tournament:
        """For the admin: takes the prizes back, and repays the entries."""
        return await self._post(f"/v1/admin/tournaments/{part(tournament)}/reverse", {"reason": reason})

    async def say(self, tournament: str, text: str) -> dict[str, Any]:
        body = {"id": new_id(), "text": text}
        return dict(await self._client.request("POST", _path(tournament, "chat"), body))

    async def chat(self, tournament: str, *, key: str | None = None) -> Sequence[dict[str, Any]]:
        answer = await self._client.request("GET", _path(tournament, "chat"), query={"key": key})
        return [*answer["lines"]]

    async def watch(
        self, live: Live, tournament: str, *, key: str | None = None
    ) -> AsyncGenerator[Tournament, None]:
        """The whole tournament, now and as it changes, up to its end. Versions may skip."""
        check_subject(tournament, key)
        asking = {"type": "watch_tournament", "tournament": tournament, "key": key}
        rounds: Sequence[object] = ()
        version = 0
        patience: Patience | None = None
        self._watches.append(watch := (live, tournament))
        try:
            async with aclosing(live.frames(asking)) as frames:
                async for frame in frames:
                    if frame["type"] == "refused" and frame.get("tournament") == tournament:
                        patience = patience or Patience(self._client.patience_s)
                        await patience.wait(refusal_in(frame))
                        await live.send(asking)
                    elif frame["type"] == "tournament" and (sent := frame["tournament"])["id"] == tournament:
                        patience = None
                        if frame["rounds_from"] > len(rounds) or sent["version"] <= version:
                            continue
                        rounds, version = [*rounds[: frame["rounds_from"]], *sent["rounds"]], sent["version"]
                        yield Tournament.model_validate(sent | {"rounds": rounds})
                        if sent["ended_at"]:
                            return
        finally:
            self._watches.remove(watch)
            if watch not in self._watches:
                await live.send_if_connected({"type": "unwatch_tournament", "tournament": tournament})

    async def _post(self, path: str, body: object = None) -> Tournament:
        return Tournament.model_validate(await self._client.request("POST", path, body))


def _path(tournament: str, *more: str) -> str:
    return "/".join(["/v1/tournaments", part(tournament), *more])
