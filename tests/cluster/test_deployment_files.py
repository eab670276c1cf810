"""What the deployment files must say. `make validate` also runs the programs that read them."""

import re
from pathlib import Path

import yaml

from deploy.passwords import LIMITED_ARCHIVE_KEY, NAMES, keep_secrets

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


def test_a_node_in_kubernetes_gets_the_passwords_that_its_config_names_and_no_other_secret():
    manifests = yaml.safe_load_all((ROOT / "deploy/kubernetes/nats.yaml").read_text())
    [nats] = [each for each in manifests if each["kind"] == "StatefulSet"]
    [node] = nats["spec"]["template"]["spec"]["containers"]
    config = "".join(file.read_text() for file in (ROOT / "deploy/nats").glob("*.conf"))
    sources = {each["name"]: each.get("valueFrom", {}).get("secretKeyRef") for each in node["env"]}
    given = {name: source["key"] for name, source in sources.items() if source}
    assert "envFrom" not in node
    assert given == {name: name for name in re.findall(r"\$(NATS_\w+_PASSWORD)", config)}
    assert list(sources).index("NATS_ROUTE_PASSWORD") < list(sources).index("NATS_ROUTES")


def test_a_secret_that_is_made_again_replaces_its_line(tmp_path):
    first = keep_secrets(file := tmp_path / ".env")
    edited = file.read_text().replace(first["STAKEHALL_ARCHIVE_KEY"], "k" * 40)
    file.write_text("# ours\n" + edited.replace(first["GRAFANA_PASSWORD"], "") + "HALL_NAME=hall.example.org")
    second = keep_secrets(file)
    names = [line.partition("=")[0] for line in file.read_text().splitlines()]
    assert sorted(names) == sorted([*NAMES, "# ours", "HALL_NAME"])
    changed = {name for name in first if first[name] != second[name]}
    assert changed == {"STAKEHALL_ARCHIVE_KEY", LIMITED_ARCHIVE_KEY, "GRAFANA_PASSWORD"}
    assert keep_secrets(file) == second
    assert file.stat().st_mode & 0o777 == 0o600
