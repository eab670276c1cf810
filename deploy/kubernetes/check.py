"""What `kustomize build` does not check of its own output: `python -m deploy.kubernetes.check FILE`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from deploy.passwords import NAMES
from stakehall_cli.hosting import SERVICES

_NEEDED = (
    "image",
    "startupProbe",
    "readinessProbe",
    "livenessProbe",
    "resources",
    "securityContext",
)


def problems(manifests: list[dict[str, Any]]) -> Iterator[str]:
    specs = {(each["kind"], each["metadata"]["name"]): each.get("spec", {}) for each in manifests}
    for name in ("nats", *SERVICES):
        if not (spec := specs.get(("StatefulSet" if name == "nats" else "Deployment", name))):
            yield f"nothing runs {name}"
            continue
        (container,) = spec["template"]["spec"]["containers"]
        needed = _NEEDED if name == "nats" else (*_NEEDED, "envFrom")
        yield from (f"{name} has no {key}" for key in needed if key not in container)
        if specs.get(("PodDisruptionBudget", name), {}).get("selector") != spec["selector"]:
            yield f"no disruption budget covers {name}"
        for variable in container["env"]:
            secret = variable.get("valueFrom", {}).get("secretKeyRef")
            if secret and secret["key"] not in NAMES:
                yield f"{name} needs the secret {secret['key']}, which `make secrets` does not write"


if __name__ == "__main__":
    found = list(problems(list(yaml.safe_load_all(Path(sys.argv[1]).read_text()))))
    print(*found or ["every service has its probes, resources and disruption budget in Kubernetes"], sep="\n")
    sys.exit(bool(found))
