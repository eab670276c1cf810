from stakehall_clock.agenda import Agenda


def test_a_time_is_only_ever_brought_forward():
    agenda = Agenda()
    for match, at in [("a", 5), ("a", 9), ("b", 7), ("b", 3), ("c", 20)]:
        agenda.no_later_than(match, at)

    assert list(agenda.take_due(10)) == [("b", 3), ("a", 5)]
    assert (len(agenda), agenda.next_time()) == (1, 20)


def test_a_dropped_match_never_comes_due():
    agenda = Agenda()
    agenda.no_later_than("a", 1)
    agenda.drop("a")

    assert (list(agenda.take_due(10)), agenda.next_time()) == ([], None)
