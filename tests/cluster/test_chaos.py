"""The harness can fail. That a sound build passes it is a step of its own in CI."""

from benchmarks.chaos.run import Run, cluster_in
from stakehall_cli.hosting import SERVICES


async def test_the_harness_fails_a_build_that_acknowledges_before_storing(tmp_path):
    with cluster_in(tmp_path, hasty=True, scale=dict.fromkeys(SERVICES, 1) | {"table": 2}) as cluster:
        problems = await Run(cluster, seed=1).problems(0, together=False, only="kill -9 table")

    assert any("was acknowledged, and is not in the log" in problem for problem in problems)
