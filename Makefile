# Each target does its own set-up, inside .venv and the user's cache folder. None needs root.

# A new .venv gets the newest Python on PATH, unless this names one.
PYTHON ?=
BIN := .venv/bin
PIP := -m pip --disable-pip-version-check

.DEFAULT_GOAL := help
.PHONY: help run test test-all simulate proofs fuzz damage soak speed cluster chaos secrets validate screenshots lint lint-python lint-page client client-trial noble lock clean test-s3 test-upgrade

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-12s %s\n", $$1, $$2 }' Makefile

run: .venv/.runtime ## Start the hall; flags go in ARGS, as in ARGS="--port 9000"
	@exec $(BIN)/stakehall up $(ARGS)

test: .venv/.dev ## Run the tests; pytest's flags and paths go in ARGS
	@$(MAKE) --no-print-directory node_modules/.installed || echo "Without npm, the page's tests are skipped" >&2
	$(BIN)/python -m stakehall.local
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

test-all: ## Run the tests, the long ones too, an upgrade, and then every kind of fault once on a cluster
	@$(MAKE) --no-print-directory test ARGS="-m '' $(ARGS)"
	@$(MAKE) --no-print-directory test-upgrade ARGS=
	@$(MAKE) --no-print-directory chaos ARGS="--together --seconds 0 --seed 561072"

simulate: .venv/.dev ## Run the cores through seeded faults on a virtual clock; ARGS is --seed N or --runs N
	@exec $(BIN)/python -m tests.simulation $(ARGS)

proofs: .venv/.dev ## Test fair dealing at full size: hostile halls, chi-square, and both checkers on many matches
	$(BIN)/python -m tests.support.hostile_halls
	$(BIN)/python -m tests.support.crooked_dealers
	PROOF_DEALS=200000 PROOF_MATCHES=30 $(BIN)/pytest -s tests/vectors tests/libs/*/test_*_uniformity.py

fuzz: .venv/.dev ## Send a hall of its own generated requests for five minutes, and fail on any 5xx
	$(BIN)/python -m tests.support.fuzz $(ARGS)

damage: .venv/.dev ## Cut, delete or flip a bit in each file of a store in turn, and repair it; ARGS="--seed 2"
	$(BIN)/python -m tests.support.damage_sweep $(ARGS)

soak: .venv/.dev ## Play 10,000 seeded hands in the cash room, checking every chip after each
	$(BIN)/python -m benchmarks.room_soak $(ARGS)

speed: .venv/.dev ## Measure speed; ARGS is peers FOLDER, alone, deadlines, wallet, soak, cores, shuffle, swiss, page or profile
	@exec $(BIN)/python -m benchmarks.speed $(ARGS)

cluster: .venv/.runtime ## Start three NATS nodes and two of each service; ARGS="--scale table=4" for more
	@exec $(BIN)/python -m deploy.local $(ARGS)

chaos: .venv/.runtime ## Strike that cluster with faults for ten minutes, and check that nothing is lost
	@exec $(BIN)/python -m benchmarks.chaos $(ARGS)

test-s3: .venv/.dev ## Test the archive against a real S3 server, seaweedfs, which micromamba fetches
	test -x .venv/seaweedfs/bin/weed || micromamba create --quiet --yes --prefix "$(CURDIR)/.venv/seaweedfs" --channel conda-forge seaweedfs
	PATH="$$PATH:$(CURDIR)/.venv/seaweedfs/bin" $(BIN)/pytest tests/libs/store/test_archive.py -k bucket

test-upgrade: .venv/.dev ## Upgrade three nodes that release 1.0.0 runs, with that release taken from git history
	$(BIN)/pytest tests/upgrade/steps.py tests/upgrade/old_services.py $(ARGS)

secrets: .venv/.runtime ## Add fresh passwords to .env, for docker compose and Kubernetes
	$(BIN)/python -m deploy.passwords .env

validate: .venv/.runtime ## Check the compose file, the Kubernetes manifests, the proxy and the alerts
	deploy/validate.sh

screenshots: .venv/.dev ## Take the README's pictures again
	$(BIN)/python -m tests.web.pictures

lint: lint-python lint-page ## Check format, lint, types and import boundaries

lint-python: .venv/.dev
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-page: node_modules/.installed
	node_modules/.bin/eslint .
	node_modules/.bin/tsc

client: .venv/.runtime node_modules/.installed ## Build the TypeScript client, as `npm pack` in clients/typescript does first
	$(BIN)/python clients/typescript/describe.py | node clients/typescript/build.js

client-trial: .venv/.dev node_modules/.installed ## Pack and install that client, and play through a kill -9 in Node and in a browser
	$(BIN)/pytest tests/clients/trial.py $(ARGS)

noble: node_modules/.installed ## Bundle @noble for the page again, after a change of its version in clients/typescript/package.json
	for part in hashes ed25519; do \
	    node clients/typescript/bundle-noble.js $$part > services/stakehall_gateway/web/client/noble/$$part.js; \
	done

lock: ## Pin the newest releases that pyproject.toml and Python 3.11 allow in constraints.txt
	$(or $(PYTHON),python3.11) -m venv --clear .venv/lock
	.venv/lock/bin/python $(PIP) install --quiet --editable '.[dev]'
	echo '# The tested release of every dependency. `make lock` rewrites this file.' > .venv/lock/pins
	.venv/lock/bin/python $(PIP) freeze --exclude-editable >> .venv/lock/pins
	mv .venv/lock/pins constraints.txt
	rm -rf .venv/lock

clean: ## Remove .venv and the tools' caches; hall data is kept
	rm -rf .venv node_modules dist clients/typescript/dist clients/typescript/src/generated .hypothesis .*_cache
	find . -name __pycache__ -type d -prune -exec rm -rf {} +

.venv/.runtime: pyproject.toml constraints.txt
	@PYTHON="$(PYTHON)" deploy/make-venv.sh .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt
	@PYTHON="$(PYTHON)" deploy/make-venv.sh '.[dev]'
	@touch $@ .venv/.runtime

node_modules/.installed: package.json clients/typescript/package.json
	npm install --no-audit --no-fund --loglevel=error
	@touch $@
