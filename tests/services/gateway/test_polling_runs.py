from stakehall_gateway.admin.polling_runs import PollingRuns


def recorded_at(polls):
    runs, lines = PollingRuns(), []
    for run, now in polls:
        if not runs.continues(run, now):
            runs.recorded(run, now)
            lines.append((run, now))
    return lines


def test_steady_polling_is_recorded_when_it_begins_and_then_once_an_hour():
    assert recorded_at(("cards", now) for now in range(0, 7000, 20)) == [("cards", 0), ("cards", 3600)]


def test_a_poll_after_a_break_or_of_something_else_is_recorded():
    polls = [("cards", 0), ("players", 1), ("cards", 62)]
    assert recorded_at(polls) == polls
