"""A report on the scheduled backups, in words for a terminal."""

from stakehall.backup.schedule import BackupReport
from stakehall.config import spell_duration
from stakehall_cli.output import spell_size, spell_time


def backup_lines(report: BackupReport, listed: int | None = None) -> list[str]:
    """The schedule, and then the newest `listed` backups, or all."""
    schedule = "none are scheduled"
    if report.every_ms and report.next_at:
        every = spell_duration(report.every_ms)
        schedule = f"every {every}, keeping {report.kept}; the next is due {spell_time(report.next_at)}"
    lines = [
        f"{'Earlier' if place else 'Last good'} backup: "
        f"{spell_time(each.at)}, {spell_size(each.bytes)}, {report.folder}/{each.file}"
        for place, each in enumerate(report.backups[:listed])
    ]
    return [f"Backups: {schedule}", *(lines or (["Last good backup: none yet"] if report.every_ms else []))]


def backup_problems(report: BackupReport) -> list[str]:
    problems = []
    if setback := report.setback:
        outcome = "was skipped" if setback.outcome == "skipped" else "failed"
        problems.append(f"the backup of {spell_time(setback.at)} {outcome}: {setback.cause}")
    if report.overdue and report.next_at:
        problems.append(f"the backup that was due {spell_time(report.next_at)} has not been taken")
    return problems
