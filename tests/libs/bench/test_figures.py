import time
from xml.etree import ElementTree

from stakehall.bench.measure import percentiles
from stakehall.bench.pace import FixedRate
from stakehall.bench.plot import as_svg
from tests.support.hall import eventually


class Mover:
    def __init__(self, pace, dues):
        self.move = lambda due: dues.append(due) or True
        pace.offer(self)


def test_a_percentile_is_a_value_that_was_seen():
    found = percentiles(range(1, 1001))
    assert [found[name] for name in ("p0", "p50", "p99", "p99.9", "p100")] == [1, 500, 990, 999, 1000]
    assert set(percentiles([7]).values()) == {7}
    assert percentiles([]) == {}


async def test_a_move_that_found_nobody_free_keeps_the_time_when_it_was_due():
    pace, dues = FixedRate(100), []
    await eventually(lambda: pace.overdue() >= 5)
    offered = time.perf_counter()
    for _ in range(3):
        Mover(pace, dues)
    assert [round(due - dues[0], 6) for due in dues] == [0, 0.01, 0.02]
    assert offered - dues[0] >= 0.05


async def test_no_move_is_made_before_it_is_due():
    pace, dues = FixedRate(0.001), []
    for _ in range(3):
        Mover(pace, dues)
    pace.stop()
    assert len(dues) == 1


def test_the_plot_draws_each_bar_to_scale():
    svg = ElementTree.fromstring(as_svg({"p50": 1, "p100": 10}, "<a & b>"))
    short, long = (int(bar.get("width")) for bar in svg.findall("{*}rect")[1:])
    assert (long, svg.find("{*}title").text) == (10 * short, "<a & b>")
