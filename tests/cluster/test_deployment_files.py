"""What the deployment files must say. `make validate` also runs the programs that read them."""

from pathlib import Path

import yaml

ROOT = Path(__file__).parents[2]


def test_a_node_that_takes_no_pods_does_not_count_when_nats_is_spread():
    manifests = yaml.safe_load_all((ROOT / "deploy/kubernetes/nats.yaml").read_text())
    [nats] = [each for each in manifests if each["kind"] == "StatefulSet"]
    [spread] = nats["spec"]["template"]["spec"]["topologySpreadConstraints"]
    assert spread["nodeTaintsPolicy"] == "Honor"


def test_the_proxy_keeps_its_certificates_in_a_named_volume():
    compose = yaml.safe_load((ROOT / "docker-compose.yml").read_text())
    sources = {mount.split(":")[1]: mount.split(":")[0] for mount in compose["services"]["proxy"]["volumes"]}
    assert sources["/data"] in compose["volumes"]
