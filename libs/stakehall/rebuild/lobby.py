"""Writes a shard of the lobby: the last state of each table and ticket, brought into line with the ledger."""

from stakehall.messages.names import shard_of
from stakehall.messages.records.ledger import Entry
from stakehall.messages.records.lobby import PLACEMENT_KEY, TABLE_KEY, Change, Placement, TableChange
from stakehall.messages.records.stakes import match_subject
from stakehall.messages.records.tickets import TICKETS_KEY, Ticket, TicketChanges
from stakehall.rebuild.ledger import NewLedger
from stakehall.rebuild.pages import PagePacker
from stakehall.rebuild.records import HallRecords, unhurried

_TICKETS_KEPT_MS = 3_600_000


async def write_lobby(ledger: NewLedger, packer: PagePacker, shard: int) -> None:
    records, packer.batch = ledger.records, ledger.head.n
    for name, terms in () if shard else records.placed.items():
        packer.add(PLACEMENT_KEY, Placement(name=name, terms=terms).encode())
    async for data, is_doubted in unhurried(
        records.rows("SELECT data, is_doubted FROM tables WHERE shard_of(id) = ? ORDER BY rowid", shard)
    ):
        change = TableChange.decode(data)
        settled = _settled(ledger, change, is_doubted=is_doubted)
        packer.add(TABLE_KEY + change.table.id, settled.encode() if settled else data)
        await packer.turn_if_full()
    query = (
        "SELECT data, is_doubted FROM tickets WHERE expires_at > ? AND shard_of(id) = ? ORDER BY expires_at"
    )
    for data, is_doubted in records.rows(query, records.at - _TICKETS_KEPT_MS, shard):
        ticket = _settled_ticket(records, Ticket.decode(data), is_doubted=is_doubted)
        packer.add(TICKETS_KEY, TicketChanges(tickets=(ticket,)).encode())
        await packer.turn_if_full()


def _settled(ledger: NewLedger, last: TableChange, *, is_doubted: bool) -> TableChange | None:
    """None if the record stands. A table that may have started in a lost record must not start again."""
    table, at = last.table, ledger.records.at

    def changed(change: Change, batch: int | None = None, **fields: object) -> TableChange:
        return TableChange(at=at, change=change, table=table.model_copy(update=fields), batch=batch)

    batch = _batch_with_stakes(ledger.records, table.match)
    if batch or table.state == "playing":
        is_live = table.match in ledger.books.position.escrows
        if is_live and table.state == "playing":
            return None
        return changed("started", batch, state="playing" if is_live else "ended", expires_at=None)
    if is_doubted and table.state in ("open", "starting"):
        return changed("removed", state="closed", cause="removed", match=None, starts_at=None)
    if table.state == "starting":  # matchmaking proposes it again at once
        return changed("waiting", state="open", match=None, starts_at=at)
    return None


def _settled_ticket(records: HallRecords, ticket: Ticket, *, is_doubted: bool) -> Ticket:
    if ticket.state == "paired":
        (match,) = records.one("SELECT match FROM tables WHERE id = ?", ticket.table) or (None,)
        if _batch_with_stakes(records, match):
            return ticket.model_copy(update={"state": "matched", "match": match})
        is_doubted |= shard_of(ticket.table or "") in records.doubted_shards - {shard_of(ticket.id)}
    if is_doubted and ticket.state in ("waiting", "paired"):
        return ticket.model_copy(update={"state": "cancelled", "table": None})
    return ticket


def _batch_with_stakes(records: HallRecords, match: str | None) -> int | None:
    row = match and records.one(
        "SELECT batch, entry FROM booked WHERE subject = ? AND n = 1", match_subject(match)
    )
    return row[0] if row and not Entry.decode(row[1]).declined else None
