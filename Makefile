# Each target sets up what it needs, so a fresh machine needs only Python 3.11 or later and make.
# Options go in ARGS, as in: make run ARGS="--lan --demo"

NEW_ENOUGH = import sys; sys.exit(sys.version_info < (3, 11))
PYTHON ?= $(shell for python in python3 python3.13 python3.12 python3.11 python; do \
	$$python -c '$(NEW_ENOUGH)' 2>/dev/null && echo $$python && break; done)
BIN = .venv/bin
INSTALL = @$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements.txt
# Numba compiles on first use, and a first opponent should not have to wait for that.
COMPILE_BOTS = $(BIN)/python manage.py simulate --variant duel --fighter Avis --fighter Hammer \
	--player strong --games 1 --seed 1 --json >/dev/null

.PHONY: run setup test lint rehearse lock

run: .venv/has-product
	$(BIN)/python manage.py serve $(ARGS)

setup: .venv/has-dev .venv/has-fast

test: .venv/has-dev .venv/has-fast
	$(BIN)/python -m pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder $(ARGS)

lint: .venv/has-dev .venv/has-fast
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

# A whole convention, in Chromium. Add ARGS="--pictures FOLDER" to keep screenshots.
rehearse: .venv/has-dev
	$(BIN)/python -m rehearsal $(ARGS)

# Needs uv. Add ARGS=--upgrade to move to newer releases.
lock:
	uv pip compile pyproject.toml --universal --all-extras --no-strip-markers --python-version 3.11 \
		--custom-compile-command "make lock" --output-file requirements.txt --quiet $(ARGS)

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Brawlboard needs Python 3.11 or later."; exit 1; }
	$(PYTHON) -m venv .venv

.venv/has-product: pyproject.toml requirements.txt | $(BIN)/pip
	@echo "Installing Brawlboard into .venv. The first time takes a minute."
	$(INSTALL) --editable .
	@$(BIN)/python -m compileall -q brawlboard fighters games tournaments
	@touch $@

.venv/has-dev: .venv/has-product
	@echo "Installing the test and lint tools."
	$(INSTALL) --editable ".[dev]"
	@touch $@

.venv/has-fast: .venv/has-product
	$(INSTALL) --only-binary numba,llvmlite,numpy --editable ".[fast]" && $(COMPILE_BOTS) \
		|| echo "Numba could not be installed. Everything works without it, but simulations are slower."
	@touch $@
