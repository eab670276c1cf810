"""What the tournaments' core is asked, and what it announces."""

from typing import Generic, Literal

from pydantic import Field

from stakehall.engine import Json
from stakehall.messages.base import A, Call, Done, Message, Notice
from stakehall.messages.naming import BotAccounts, IsBotAccount
from stakehall.messages.records.tournaments import (
    CallOffCause,
    FormatName,
    TournamentRecord,
    TournamentStage,
)
from stakehall.messages.snapshots import SPECTATOR

ADDRESS = "matchmaking.tournaments"


class TournamentSummary(Message):
    id: str
    version: int = Field(description="Rises with every change.")
    name: str
    game: str
    format: FormatName
    state: TournamentStage
    organiser: str
    bot_accounts: BotAccounts = ()
    entry: int
    prizes: tuple[int, ...] = Field(description="Percentages of the pool, by place.")
    pool: int = Field(description="The entries so far, less the hall's fee.")
    fee_percent: float
    seats: int = Field(description="The most at each table.")
    options: Json
    round_pause_ms: int
    private: bool
    key: str | None = Field(description="If private: send it as `key` to see it and its matches.")
    invited: tuple[str, ...] = Field(description="If any are named, only they and the organiser may join.")
    declined: tuple[str, ...] = Field(description="The invited who have said no. They may still join.")
    players: tuple[str, ...] = Field(description="In the order of entry, and from the start by seed.")
    withdrawn: tuple[str, ...]
    min_players: int
    max_players: int
    round: int = Field(description="How many rounds have been paired.")
    planned_rounds: int | None = Field(description="Null until that is known.")
    created_at: int
    starts_at: int | None
    next_round_at: int | None = Field(description="Set during the pause between two rounds.")
    ended_at: int | None
    champions: tuple[str, ...] = Field(description="Those in first place, once it has ended.")
    cause: CallOffCause | None = Field(description="Why it was called off.")
    note: str | None = Field(description="The admin's reason, if the admin called it off.")
    reversed: str | None = Field(description="The admin's reason, if its prizes have been reversed.")


class ShownPairing(Message):
    players: tuple[str, ...] = Field(
        description="By seat in `match`, and then any who are not in it. One alone has a bye."
    )
    match: str | None = Field(description="The latest. Null if nothing is played.")
    matches: tuple[str, ...] = Field(description="Every try, oldest first.")
    state: Literal["playing", "ended"]
    decided_by: Literal["play", "bye", "forfeit", "lot", "called_off"] | None = Field(
        description="`called_off`: so was each of its matches, or the tournament."
    )
    places: tuple[int, ...] | None = Field(description="As `players`. Null until it is decided.")
    points: tuple[float, ...] | None = Field(description="As `players`. Null until it is decided.")
    advancing: tuple[str, ...] = Field(description="In a knockout, those who go on.")


class ShownRound(Message):
    pairings: tuple[ShownPairing, ...]


class ShownStanding(Message):
    player: str
    bot: IsBotAccount = False
    place: int = Field(description="Players who are level share one.")
    score: float
    tie_break: float | None = Field(description="Buchholz in a Swiss, Sonneborn-Berger in a round robin.")
    prize: int = Field(description="0 until the tournament has ended.")
    out: bool = Field(description="Knocked out or withdrawn.")


class Tournament(TournamentSummary):
    rounds: tuple[ShownRound, ...]
    standings: tuple[ShownStanding, ...] = Field(description="Best first. Empty before the start.")
    bracket: tuple[tuple[tuple[int, ...], ...], ...] = Field(
        description="Of a knockout that has started: for each round and table, who could sit there, as "
        "places in `players` from 0. Tables that lead to the same next one stand side by side."
    )


class TournamentList(Message):
    tournaments: list[TournamentSummary]
    total: int = Field(description="How many fit the filter, which may be more than are listed.")
    next: int | None = Field(None, description="Send it as `before` for the next page.")


class TournamentRecords(Message):
    records: list[TournamentRecord]


class TournamentsCall(Call[A], Generic[A]):
    @property
    def address(self) -> str:
        return ADDRESS


class CreateTournament(TournamentsCall[Tournament]):
    organiser: str
    id: str
    """The organiser's own, or else one that the gateway drew. The same one gives the same tournament."""
    name: str
    game: str
    format: FormatName
    entry: int = 0
    prizes: tuple[int, ...] = (100,)
    rounds: int | None = None
    seats: int = 2
    options: Json = Field(default_factory=dict)
    round_pause_ms: int
    starts_at: int | None = None
    invite: tuple[str, ...] = ()
    private: bool = False


class FindTournament(TournamentsCall[Tournament]):
    tournament: str
    viewer: str = SPECTATOR
    rounds_from: int = 0
    """How many of its first rounds to leave out."""


class FindTournamentSummary(TournamentsCall[TournamentSummary]):
    tournament: str
    viewer: str = SPECTATOR


class AskTournamentLog(TournamentsCall[TournamentRecords]):
    """Its stored records, for a download. They are not fit to be shown as they are."""

    tournament: str
    viewer: str = SPECTATOR


class ListTournaments(TournamentsCall[TournamentList]):
    """Newest first."""

    viewer: str = SPECTATOR
    states: tuple[TournamentStage, ...] = ()
    game: str | None = None
    player: str | None = None
    """Only those that this player organises, has entered or is invited to."""
    before: int | None = None
    limit: int


class JoinTournament(TournamentsCall[Tournament]):
    """Answered once the entry is held."""

    tournament: str
    player: str
    key: str | None = None
    pledge: str | None = None


class DeclineTournament(TournamentsCall[Tournament]):
    tournament: str
    player: str


class LeaveTournament(TournamentsCall[Tournament]):
    tournament: str
    player: str


class StartTournament(TournamentsCall[Tournament]):
    """Answered once the first round's matches can be played."""

    tournament: str
    by: str
    """The organiser, or ADMIN."""
    rounds: int | None = None


class CancelTournament(TournamentsCall[Tournament]):
    """Answered once the entries are back."""

    tournament: str
    by: str
    note: str | None = None


class ReversePrizes(TournamentsCall[Tournament]):
    tournament: str
    reason: str


class RemoveEntrant(TournamentsCall[Done]):
    """Takes a banned or erased player out of every tournament, and resigns their matches there."""

    player: str


class TournamentChanged(Notice):
    tournament: str
    version: int
