#!/usr/bin/env bash
# Checks the deployment files with the programs that read them. It needs no Docker engine and no cluster.
# A program that is not on PATH is fetched into TOOLS: from conda-forge, or promtool from Debian's package.
set -euo pipefail
cd "$(dirname "$0")/.."

PYTHON=.venv/bin/python
TOOLS=${TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/stakehall/deploy-tools}
PATH=$PATH:$TOOLS/conda/bin:$TOOLS/debian/usr/bin
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

has() { for program; do command -v "$program" >/dev/null || return; done; }
fail() { echo "$*" >&2; exit 1; }

mkdir -p "$TOOLS"
if ! has docker-compose kustomize caddy; then
    has micromamba || fail "install docker-compose, kustomize and caddy, or micromamba to fetch them"
    micromamba create --quiet --yes --prefix "$TOOLS/conda" --channel conda-forge docker-compose kustomize caddy
fi
if ! has promtool; then
    (cd "$scratch" && apt-get download -qq prometheus && dpkg-deb --extract prometheus_*.deb "$TOOLS/debian") || true
    has promtool || fail "install promtool, which comes with Prometheus"
fi

"$PYTHON" -m deploy.passwords "$scratch/secrets"
compose() { env -i PATH="$PATH" HOME="$scratch" docker-compose --profile '*' "$@" config --quiet; }
compose --env-file "$scratch/secrets"
for name in $(cut -d = -f 1 "$scratch/secrets"); do
    grep -v "^$name=" "$scratch/secrets" >"$scratch/lacking"
    ! compose --env-file "$scratch/lacking" 2>/dev/null || fail "docker-compose.yml does without $name"
done
{ cat "$scratch/secrets"; echo HALL_NAME=hall.example.org; } >"$scratch/named"
compose --env-file "$scratch/named" -f docker-compose.yml -f deploy/compose.https.yml
echo "docker-compose.yml is valid, and refused if any secret is missing"

kustomize build deploy >"$scratch/manifests.yaml"
"$PYTHON" -m deploy.kubernetes.check "$scratch/manifests.yaml"

XDG_DATA_HOME=$scratch caddy validate --config deploy/Caddyfile 2>"$scratch/caddy" || fail "$(cat "$scratch/caddy")"
HALL_NAME=hall.example.org caddy adapt --config deploy/Caddyfile >"$scratch/caddy.json"
"$PYTHON" - "$scratch/caddy.json" <<'END' || fail "with HALL_NAME, the proxy must listen on 443, and for any host on 8000"
import json, sys
servers = json.load(open(sys.argv[1]))["apps"]["http"]["servers"].values()
matches = {server["listen"][0]: server["routes"][0].get("match") for server in servers}
sys.exit(matches != {":443": [{"host": ["hall.example.org"]}], ":8000": None})
END
caddy adapt --config deploy/one-machine/Caddyfile >/dev/null
if has systemd-analyze; then  # it wants the unit's program to exist
    sed "s|/opt/stakehall|$PWD|" deploy/one-machine/stakehall.service >"$scratch/stakehall.service"
    complaints=$(systemd-analyze verify "$scratch/stakehall.service" 2>&1) || fail "$complaints"
    ! grep stakehall.service <<<"$complaints" || fail "stakehall.service has a line that systemd ignores"
fi
promtool check config deploy/prometheus/prometheus.yml
promtool test rules deploy/prometheus/alerts_test.yml

# The dashboard's queries, as rules, since that is how promtool takes them.
"$PYTHON" - >"$scratch/dashboard.yml" <<'END'
import json
panels = json.load(open("deploy/grafana/stakehall.json"))["panels"]
queries = [target["expr"] for panel in panels for target in panel["targets"]]
rules = [{"record": f"query{number}", "expr": query} for number, query in enumerate(queries)]
print(json.dumps({"groups": [{"name": "dashboard", "rules": rules}]}))
END
promtool check rules "$scratch/dashboard.yml"
