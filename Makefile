PYTHON ?= python3
BIN := .venv/bin
ON_PATH := PATH="$(CURDIR)/$(BIN):$$PATH"
COMMA := ,
# PostgreSQL does not run as root, and its own user cannot reach root's home.
CLUSTER ?= $(if $(filter 0,$(shell id -u)),/var/lib,$(HOME)/.local/share)/crystal-hub-cluster
TYPESCRIPT := agent_sdk/typescript
# Without Node, the TypeScript client is left out and its tests are skipped.
NODE_MODULES := $(if $(shell command -v npm),$(TYPESCRIPT)/node_modules)
# Modules are compiled as they are first used, which spares the install thousands that never are.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run run-workers run-cluster demo test test-postgres test-hosts bench lint docs types

run: .venv/core  ## Serve on embedded storage. FLAGS go to `crystal-hub serve`.
	$(BIN)/crystal-hub serve $(FLAGS)

run-workers: .venv/core  ## Serve with Redis, a Chroma server and WORKERS workers.
	$(ON_PATH) scripts/with-workers crystal-hub serve $(FLAGS)

run-cluster: .venv/postgres  ## Serve with PostgreSQL, two hubs behind HAProxy, and workers.
	$(ON_PATH) CRYSTAL_HUB_DATA="$(CLUSTER)" scripts/with-workers scripts/cluster

demo: .venv/core
	$(BIN)/crystal-hub demo

test: .venv/dev $(NODE_MODULES)
	$(BIN)/pytest --numprocesses=4 --dist=loadfile

test-postgres: .venv/dev  ## The tests of the stores again, with every hub on PostgreSQL.
	TEST_ON_POSTGRES=1 scripts/with-postgres $(BIN)/pytest --numprocesses=4 --dist=loadfile \
		-m 'not files' $(addprefix tests/hub/,admin directory memory notes operations)

test-hosts: .venv/dev  ## Needs `hermes`, `openclaw`, `claude` and `codex` on the PATH.
	$(BIN)/pytest -m hosts -s --timeout=900

bench: .venv/dev  ## DATA is the folder with the data sets of docs/benchmarks.md.
	@test -d "$(DATA)" || { echo "Name the data sets: make bench DATA=FOLDER" >&2; exit 2; }
	for name in turns sessions scale workers peers weeks soak cluster; do $(ON_PATH) python benchmarks/$$name.py "$(DATA)" || exit; done
	$(ON_PATH) scripts/with-postgres python benchmarks/databases.py "$(DATA)"
	for name in startup rebuild kills growth large_inputs api; do $(ON_PATH) python benchmarks/$$name.py || exit; done

lint: .venv/dev $(NODE_MODULES)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(if $(NODE_MODULES),npm run --silent --prefix $(TYPESCRIPT) lint)

docs: .venv/dev  ## Write the generated reference pages again.
	$(BIN)/python docs/generate.py

types: .venv/dev $(TYPESCRIPT)/node_modules  ## Write the TypeScript client's wire types again.
	$(BIN)/python -c 'import json; from hub.api.openapi import document; print(json.dumps(document()))' \
		| npm run --silent --prefix $(TYPESCRIPT) types -- --output src/openapi.ts

$(TYPESCRIPT)/node_modules: $(TYPESCRIPT)/package.json
	npm install --silent --prefix $(TYPESCRIPT)
	@touch $@

define install
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("Crystal Hub needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-compile --constraint constraints.txt --editable '$(1)'
endef

.venv/core: pyproject.toml constraints.txt
	$(call install,.)
	@touch $@

.venv/postgres: pyproject.toml constraints.txt
	$(call install,.[postgres])
	@touch .venv/core $@

.venv/dev: pyproject.toml constraints.txt
	$(call install,.[dev])
	@touch .venv/core .venv/postgres $@

.venv/models: pyproject.toml constraints.txt  ## With this, the tests of sentence-transformers run too.
	$(call install,.[dev$(COMMA)models])
	@touch .venv/core .venv/postgres .venv/dev $@
