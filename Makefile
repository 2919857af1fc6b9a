PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
# Compiling all of PyTorch takes longer than installing it. Python compiles what it imports, if it may.
COMPILE := $(if $(PYTHONDONTWRITEBYTECODE),--compile,--no-compile)

.PHONY: run test test-postgresql test-wheel test-lowest install lint lint-javascript translations weights demo-backup

run: install
	$(BIN)/paatra serve --demo --port $(PORT)

# Three on two cores, because many tests wait for a browser or a server.
test: install
	$(BIN)/pytest --numprocesses=3 --dist=loadfile --no-loadscope-reorder

# The tests that use the database, again. `.ci/servers make test-postgresql` starts a server for it.
test-postgresql: install
	$(BIN)/pytest --ds=tests.settings_postgresql

test-wheel: install
	$(BIN)/python -m tests.wheel

# The tests, on the lowest version of each dependency that pyproject.toml allows.
test-lowest:
	PYTHON=$(PYTHON) .ci/lowest --numprocesses=2 --dist=loadfile --no-loadscope-reorder

install: .venv/installed

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/paatra makemigrations --check --dry-run

lint-javascript: node_modules/.package-lock.json
	node_modules/.bin/eslint --max-warnings=0
	node_modules/.bin/tsc

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund

# Brings locale/ up to date with the source, and compiles it. It needs GNU gettext.
EXTRACT := makemessages --all --no-wrap --no-obsolete --add-location=file \
	$(addprefix --ignore=,tests benchmarks node_modules vendor data docs)
translations: install
	$(BIN)/paatra $(EXTRACT) --domain=django
	$(BIN)/paatra $(EXTRACT) --domain=djangojs
	for po in locale/*/LC_MESSAGES/*.po; do msgfmt --check-format -o $${po%.po}.mo $$po || exit; done

# Fits the shipped heads and the named rules' weights again. See docs/model-card.md.
weights: install
	$(BIN)/python -m coref.learning.weights $(PAATRA_TEST_DATA)/corpora fixtures/training $(PAATRA_TEST_DATA)/stanza

# Keeps a backup of this version's demo, which the tests of every later version restore.
demo-backup: install
	$(BIN)/python -m tests.backups.samples

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Paatra needs Python 3.11 or later. Try: make run PYTHON=python3.11")'
	@echo "Installing into .venv. The first time takes a few minutes."
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet $(COMPILE) --constraint constraints.txt --editable '.[dev]'
	touch $@
