PYTHON ?= python3
BIN := .venv/bin
ON_PATH := PATH="$(CURDIR)/$(BIN):$$PATH"
COMMA := ,
# Modules are compiled as they are first used, which spares the install thousands that never are.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run run-workers demo test test-hosts bench lint docs

run: .venv/core  ## Serve on embedded storage. FLAGS go to `crystal-hub serve`.
	$(BIN)/crystal-hub serve $(FLAGS)

run-workers: .venv/core  ## Serve with Redis, a Chroma server and WORKERS workers.
	$(ON_PATH) scripts/with-workers crystal-hub serve $(FLAGS)

demo: .venv/core
	$(BIN)/crystal-hub demo

test: .venv/dev
	$(BIN)/pytest --numprocesses=4 --dist=loadfile

test-hosts: .venv/dev  ## Needs `hermes`, `openclaw`, `claude` and `codex` on the PATH.
	$(BIN)/pytest -m hosts -s --timeout=900

bench: .venv/core  ## DATA is the folder with the data sets of docs/benchmarks.md.
	@test -d "$(DATA)" || { echo "Name the data sets: make bench DATA=FOLDER" >&2; exit 2; }
	for name in turns scale workers peers soak; do $(ON_PATH) python benchmarks/$$name.py "$(DATA)" || exit; done
	for name in startup rebuild kills growth api; do $(ON_PATH) python benchmarks/$$name.py || exit; done

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

docs: .venv/dev  ## Write the generated reference pages again.
	$(BIN)/python docs/generate.py

define install
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("Crystal Hub needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-compile --constraint constraints.txt --editable '$(1)'
endef

.venv/core: pyproject.toml constraints.txt
	$(call install,.)
	@touch $@

.venv/dev: pyproject.toml constraints.txt
	$(call install,.[dev])
	@touch .venv/core $@

.venv/models: pyproject.toml constraints.txt  ## With this, the tests of sentence-transformers run too.
	$(call install,.[dev$(COMMA)models])
	@touch .venv/core .venv/dev $@
