import pytest

from stakehall.backup.folder import BackupFolder
from stakehall.backup.schedule import RESERVE_BYTES, BackupSchedule, KeptBackup, Setback, room_needed
from stakehall.local import DataFolder
from stakehall_cli.backups.words import backup_lines, backup_problems

HOUR = 3_600_000
DAY = 24 * HOUR
NOW = 1_798_000_000_000
DAILY = BackupSchedule(every_ms=DAY, kept=2)
FAILURE = Setback(outcome="failed", at=NOW, cause="the disk broke")


def taken(*times):
    return [KeptBackup(file=f"{at}", at=at, bytes=at % 1000 + 5000) for at in times]


def test_a_new_halls_first_backup_is_an_hour_off_however_often_it_restarts():
    first = DAILY.resumed(None, NOW)
    assert first.next_at([], NOW) == NOW + HOUR
    assert DAILY.resumed(first, NOW + HOUR // 2).next_at([], NOW + HOUR // 2) == NOW + HOUR


def test_the_next_is_counted_from_the_last_good_one_under_the_present_setting():
    earlier, backups = DAILY.postponed(NOW), taken(NOW - DAY, NOW)
    assert DAILY.resumed(earlier, NOW + 5 * HOUR).next_at(backups, NOW + 5 * HOUR) == NOW + DAY
    hourly = BackupSchedule(every_ms=HOUR, kept=2)
    assert hourly.resumed(earlier, NOW + 5 * HOUR).next_at(backups, NOW + 5 * HOUR) == NOW + HOUR


def test_a_setback_is_tried_again_in_an_hour_or_at_the_next_start():
    failed, backups = DAILY.postponed(NOW, FAILURE), taken(NOW - DAY)
    assert failed.next_at(backups, NOW) == NOW + HOUR
    restarted = DAILY.resumed(failed, NOW + 5)
    assert (restarted.next_at(backups, NOW + 5), restarted.setback) == (NOW + 5, FAILURE)


def test_with_backups_off_nothing_is_due_and_nothing_is_wrong():
    off = BackupSchedule(every_ms=None, kept=2).resumed(DAILY.postponed(NOW, FAILURE), NOW)
    report = off.report("backups", taken(NOW - 9 * DAY), NOW)
    assert (report.next_at, backup_problems(report)) == (None, [])
    assert backup_lines(report)[0] == "Backups: none are scheduled"


def test_a_clock_that_was_ahead_neither_stops_backups_nor_costs_the_newest():
    backups = taken(NOW + 400 * DAY, NOW + 401 * DAY)
    assert DAILY.postponed(NOW + 401 * DAY).next_at(backups, NOW) == NOW
    assert DAILY.surplus([*backups, *taken(NOW)], NOW) == backups[:1]


def test_only_the_oldest_are_surplus():
    assert DAILY.surplus(taken(NOW - 1, NOW - 3, NOW, NOW - 2), NOW) == taken(NOW - 2, NOW - 3)


def test_a_backup_needs_the_reserve_and_as_much_as_the_last():
    assert room_needed([]) == RESERVE_BYTES
    assert room_needed(taken(NOW + 2, NOW + 1)) == RESERVE_BYTES + 5002


@pytest.mark.parametrize(("late", "problems"), [(HOUR, 0), (HOUR + 1, 1)])
def test_a_backup_that_is_an_hour_late_is_a_problem(late, problems):
    assert len(backup_problems(DAILY.report("backups", taken(NOW), NOW + DAY + late))) == problems


def test_a_folder_counts_only_its_own_files_and_outlives_a_damaged_schedule(tmp_path):
    folder = BackupFolder(DataFolder(tmp_path))
    folder.path.mkdir()
    for file in (folder.path_for(NOW), folder.path / "mine.backup", folder.path / "hall-before.backup"):
        file.write_text("abc")
    assert folder.backups() == [KeptBackup(file="hall-20261223T042640Z.backup", at=NOW, bytes=3)]
    folder.save(DAILY)
    assert folder.schedule() == DAILY
    (tmp_path / "backup-schedule.json").write_text("{")
    assert folder.schedule() is None
