"""A rematch: one table at a time for each finished match, on its terms and for its players."""

from stakehall.log import layout
from stakehall.messages.calls.lobby import JoinTable, OpenTable, Rematch
from stakehall.messages.names import is_bot
from stakehall.messages.records.lobby import Table
from stakehall.messages.records.stakes import MatchEnded, MatchProposed, WalletRequest, match_subject
from stakehall.messages.refusals import Refusal
from stakehall.service import Context
from stakehall_matchmaking.lobby import Lobby, derived_id


class Rematches:
    def __init__(self, context: Context, lobby: Lobby) -> None:
        self._lobby = lobby
        self._stakes = layout.stakes(context.link)

    async def ask(self, call: Rematch) -> Table:
        proposal, ended = await self._requests(call.match)
        if call.player not in ended.players:
            raise Refusal(
                "not_seated", "only those who played this match may ask for a rematch", cause="not_your_match"
            )
        terms = OpenTable(
            host=call.player,
            id=None,
            game=proposal.game,
            stake=proposal.stake,
            seats=len(ended.players),
            invite=tuple(each for each in ended.players if each != call.player and not is_bot(each)),
            options=proposal.options,
        )
        # No player can have this name, so no host's own id gives the same table.
        table_id = derived_id("hall:rematch", call.match)
        table = await self._lobby.offer_rematch(table_id, call.match, terms, [*filter(is_bot, ended.players)])
        if call.player in table.players:
            return table
        return await self._lobby.join(JoinTable(table=table_id, player=call.player))

    async def _requests(self, match: str) -> tuple[MatchProposed, MatchEnded]:
        """From STAKES, which outlasts the lobby's log and also knows who joined late."""
        subject = match_subject(match)
        stored = await self._stakes.next_record(subject, 0)
        proposal = WalletRequest.decode(stored.data).request if stored else None
        if not (stored and isinstance(proposal, MatchProposed)):
            raise Refusal("not_found", "there is no such match", cause="no_such_match")
        while stored := await self._stakes.next_record(subject, stored.seq):
            if isinstance(request := WalletRequest.decode(stored.data).request, MatchEnded):
                return proposal, request
        raise Refusal("match_in_play", "this match is not over; ask for a rematch when it is")
