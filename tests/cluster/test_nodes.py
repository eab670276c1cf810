"""On more than one core, a nats-server 2.10.27 node now and then starts unable to vote."""

import httpx
import yaml

from deploy.local.cluster import ROOT
from deploy.local.member import HOST


def test_the_nodes_that_compose_describes_run_on_one_core_each(cluster):
    with httpx.Client(trust_env=False) as web:
        reports = [web.get(f"http://{HOST}:{node.probe_port}/varz").json() for node in cluster.of("nats")]

    assert [report["gomaxprocs"] for report in reports] == [1, 1, 1]


def test_the_nodes_in_kubernetes_are_given_one_core_each():
    manifests = yaml.safe_load_all((ROOT / "deploy/kubernetes/nats.yaml").read_text())
    [nodes] = [manifest for manifest in manifests if manifest["kind"] == "StatefulSet"]
    [container] = nodes["spec"]["template"]["spec"]["containers"]

    assert {"name": "GOMAXPROCS", "value": "1"} in container["env"]
