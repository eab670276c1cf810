"""The base of every core, stepped by hand."""

from random import Random

import pytest

from stakehall.core.base import Core
from stakehall.core.outputs import Answer, Read, ReplyTo
from stakehall.messages.base import CALL_TIMEOUT_MS, Call, Done
from stakehall.messages.records.pages import FULL_PAGE_BYTES, Damaged, Page
from stakehall.messages.refusals import Refusal


class Jot(Call[Done]):
    text: str


class Notebook(Core):
    journal = "notes"

    def __init__(self):
        super().__init__(None, Random(0))
        self.calls = {Jot: self._jot}
        self.steps = []

    def save(self):
        return b"saved"

    def on_clock_step(self, step_ms):
        self.steps.append(step_ms)

    def _jot(self, call):
        if not call.text:
            raise Refusal("invalid", "it is empty")
        self.write("note", call.text.encode())
        return Done()


@pytest.fixture
def core():
    made = Notebook()
    made.begin(now=5000, steady=0, last_seq=7, served_until=100)
    return made


def at(core, steady, *action):
    core.step(5000 + steady, steady, *action)


def jot(core, text, steady=0):
    at(core, steady, core.take_call, Jot(text=text), ReplyTo("test", 1))


def test_what_comes_while_a_page_is_in_flight_shares_the_next_and_even_a_refusal_waits(core):
    jot(core, "a")
    first = core.next_turn()
    for text in ("b", "", "c"):
        jot(core, text)
    assert core.at_once == []
    core.note_stored(first)
    second = core.next_turn()

    assert [(turn.page, len(turn.lines), len(turn.outputs)) for turn in (first, second)] == [
        (8, 1, 1),
        (9, 2, 3),
    ]
    assert [type(each) for each in second.outputs] == [Answer] * 3


def test_a_full_page_is_closed_between_inputs_and_a_turn_with_no_records_takes_no_number(core):
    for text in ("x" * FULL_PAGE_BYTES, ""):
        jot(core, text)
    turns = [core.next_turn(), core.next_turn()]
    jot(core, "y")
    assert [(turn.page, len(turn.lines)) for turn in (*turns, core.next_turn())] == [(8, 1), (9, 0), (9, 1)]


def test_it_has_served_only_up_to_what_is_stored(core):
    at(core, 10)
    assert core.served_until == 5010
    jot(core, "a", steady=20)
    turn = core.next_turn()
    at(core, 30)
    assert core.served_until == 5010
    core.note_stored(turn)
    assert core.served_until == 5020
    at(core, 40)
    assert core.served_until == 5040


def test_the_state_is_saved_with_the_page_that_reaches_the_count(core):
    core.save_every, saved = 3, []
    for _ in range(6):
        jot(core, "a")
        saved.append(core.next_turn().saved)
    assert saved == [None, None, b"saved"] * 2


def test_timers_run_in_order_before_the_input_and_on_the_monotonic_clock(core):
    ran = []
    for wait_ms in (20, 10, 30):
        core.after(wait_ms, lambda wait_ms=wait_ms: ran.append(wait_ms))
    core.step(5020 + 3_600_000, 20, ran.append, "input")
    assert (ran, core.wake_at, core.steps) == ([10, 20, "input"], 30, [3_600_000])


def test_a_wait_ends_on_its_signal_or_with_its_callers_patience(core):
    outcomes = []
    for key in ("comes", "never"):
        core.run(core.wait_for(key, "the wallet"), outcomes.append)
    at(core, 1, core.signal, "comes")
    assert outcomes == [None]
    at(core, CALL_TIMEOUT_MS)
    assert [str(each) for each in outcomes[1:]] == ["the wallet has not answered yet; try again"]


def page(n, *lines):
    return Page.build("notes", n, 0, "", 0, lines)


def read_back(core, pages, start):
    outcomes = []
    core.run(core.read_back("note", start), outcomes.append)
    while core.at_once:
        read = core.at_once.pop()
        at(core, 0, read.then, pages.get(read.page))
    return outcomes


def test_a_keys_records_are_read_back_through_its_own_pages(core):
    pages = {2: page(2, b"note 0 a"), 6: page(6, b"note 2 b", b"notes 5 other", b"note 6 c")}
    assert read_back(core, pages, 6) == [[b"a", b"b", b"c"]]


@pytest.mark.parametrize("pages", [{}, {2: page(2, b"other 0 a")}, {2: page(2, b"note 2 a")}])
def test_a_page_that_lacks_its_part_is_refused_as_damage(core, pages):
    (refused,) = read_back(core, pages, 2)
    assert (refused.code, "the notes store is damaged: page 2" in refused.detail) == ("unavailable", True)


def test_a_page_that_is_not_stored_yet_is_read_once_it_is(core):
    jot(core, "a")
    assert read_back(core, {}, core.page) == []
    assert type(core.next_turn().outputs[-1]) is Read


def test_reported_damage_stops_this_core_and_every_later_one(core):
    core.report_damage("ledger", "it is short")
    turn = core.next_turn()
    assert [type(each) for each in turn.outputs] == [Damaged]
    with pytest.raises(Damaged, match="the ledger store is damaged: it is short"):
        Notebook().replay(page(8, *turn.lines))
