"""A clean audit, as one line of any test."""

from pathlib import Path

from stakehall.audit.journals.evidence import JournalEvidence
from stakehall.audit.journals.source import JournalSource
from stakehall.audit.whole import audit
from stakehall_cli.source import Source


def evidence_of(place):
    """A context. `place` is a NATS URL, a data folder, a jsonl export or a JournalSource."""
    if isinstance(place, JournalSource):
        return JournalEvidence(place).opened()
    if isinstance(place, str) and "://" in place:
        return Source.of(None, place).evidence()
    path = Path(place)
    return (Source.of(None, None, path) if path.is_file() else Source.of(path, None)).evidence()


async def audit_of(place, modules=None, **options):
    async with evidence_of(place) as evidence:
        return await audit(evidence, modules and Path(modules), **{"processes": 1, **options})


async def assert_clean_audit(place, modules=None, **expected):
    """Gives the report. `expected` are its fields: `matches=3, live=0, held=0`."""
    report = await audit_of(place, modules)
    assert not report.problems, "\n".join(map(str, report.problems))
    assert report.ledger_sum == 0, report.ledger_sum
    found = {field: getattr(report, field) for field in expected}
    assert found == expected, f"the audit found {found}, not {expected}"
    return report
