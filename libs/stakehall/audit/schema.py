"""The JSON Schema of one line of an export, made from the models that write and read the messages."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from stakehall.audit.jsonl import Manifest
from stakehall.engine import Json
from stakehall.messages.records.admin import TrailLine
from stakehall.messages.records.commits import Commit
from stakehall.messages.records.ledger import Batch
from stakehall.messages.records.stakes import WalletRequest
from stakehall.messages.records.tournaments import TournamentRecord


class _Line(BaseModel):
    model_config = ConfigDict(extra="forbid")


class _StoredLine(_Line):
    seq: int = Field(ge=1)
    subject: str


class StakeLine(_StoredLine):
    stream: Literal["STAKES"]
    message: WalletRequest


class LedgerLine(_StoredLine):
    stream: Literal["LEDGER"]
    message: Batch


class CommitLine(_StoredLine):
    stream: Annotated[str, Field(pattern="^MATCHES_[0-9]{1,2}$")]
    message: Commit


class TournamentLine(_StoredLine):
    stream: Literal["TOURNAMENTS"]
    message: TournamentRecord


class ActionLine(_StoredLine):
    """One action of the admin's, without its `facts`."""

    stream: Literal["TRAIL"]
    message: TrailLine


class MalformedLine(_StoredLine):
    """A stray, or stored bytes that are not one line of JSON. The hall itself writes none."""

    stream: str
    base64: str


class ManifestLine(_Line):
    """The last line."""

    manifest: Manifest
    sha256: Annotated[str, Field(pattern="^[0-9a-f]{64}$")]


def line_schema() -> Json:
    lines: TypeAdapter[_Line] = TypeAdapter(
        StakeLine | LedgerLine | CommitLine | TournamentLine | ActionLine | MalformedLine | ManifestLine
    )
    heading = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A line of a Stakehall export",
    }
    return heading | lines.json_schema()
