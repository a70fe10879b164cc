# Each target sets up what it needs, so a fresh machine needs only Python 3.11 or later and make.
# Options go in ARGS, as in: make run ARGS="--lan --demo". PYTHON names the Python to install with.

BIN = .venv/bin
SET_UP = @sh desktop/set-up

.PHONY: run setup test test-engines lint rehearse windows try-windows test-windows lock

run:
	$(SET_UP) product --meanwhile fast
	$(BIN)/python manage.py serve $(ARGS)

setup:
	$(SET_UP) product dev fast

test: setup
	$(BIN)/python -m pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder $(ARGS)

# The players' flows and printing, in WebKit and Firefox. Needs what .ci/install-system-packages installs.
test-engines:
	$(SET_UP) product dev
	$(BIN)/python -m pytest tests/engines $(ARGS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

# A whole convention, in Chromium. Add ARGS="--pictures FOLDER" to keep screenshots.
rehearse:
	$(SET_UP) product dev
	$(BIN)/python -m rehearsal $(ARGS)

# The zip, in dist/. Needs Linux and micromamba.
windows:
	$(SET_UP) product
	$(BIN)/python -m desktop.windows.build

# These two need Wine as well. The first runs an event from the zip's launcher, in Chromium.
try-windows: windows
	$(SET_UP) dev
	$(BIN)/python -m desktop.windows.trial $(ARGS)

test-windows: windows
	$(BIN)/python -m desktop.windows.tests $(ARGS)

# Needs uv. Add ARGS=--upgrade to move to newer releases.
lock:
	uv pip compile pyproject.toml --universal --all-extras --no-strip-markers --python-version 3.11 \
		--custom-compile-command "make lock" --output-file requirements.txt --quiet $(ARGS)
