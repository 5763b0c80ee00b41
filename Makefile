# Needs only make and Python 3.11 or later. Example: make run ARGS="--port 8080"

BIN := .venv/bin
NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))
PYTHON ?= $(shell for name in python3 python3.13 python3.12 python3.11; do \
	$$name -c '$(NEW_ENOUGH)' 2>/dev/null && echo $$name && break; done)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps $(PIP_ARGS)
BIOME := tests/engines/node_modules/.bin/biome
PIN := uv pip compile --quiet pyproject.toml --universal --python-version 3.11 --no-annotate \
	--custom-compile-command "make pins"

ON_CLUSTER := tests/storage tests/jobs/test_queue.py $(addprefix tests/features/, \
	days/test_games_store.py days/test_preparing.py review/test_accuracy.py leagues friends/test_friends.py \
	accounts contests nights/test_nights.py puzzles reminders matches/test_service.py matches/test_following.py)
ON_KVROCKS := tests/storage tests/jobs/test_queue.py tests/web/test_full_store.py $(addprefix tests/features/, \
	days/test_games_store.py standings leagues contests friends/test_friends.py puzzles/test_mistakes.py \
	accounts/test_accounts.py accounts/test_signing_in.py accounts/test_all_the_data.py matches/test_following.py)

# Containers often set this, and then each of the many processes that the tests start would compile every module.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: check format kernels run test test-engines lint pins

run: .venv/installed
	@exec $(BIN)/daily serve $(ARGS)

# The quick loop: no browser, web server or cluster.
check: kernels lint
	$(BIN)/pytest -n 2 --dist worksteal --quiet -m "not processes" $(ARGS)

# More processes than two cores, since tests of browsers and servers spend much of their time waiting.
test: kernels lint
	$(BIN)/python -m tests.programs
	$(BIN)/pytest --quiet --cluster $(ON_CLUSTER) && $(BIN)/pytest --quiet --kvrocks $(ON_KVROCKS) & \
	$(BIN)/pytest -n 3 --dist worksteal --quiet $(ARGS); failed=$$?; wait $$! && exit $$failed

# The styles' and scripts' linter, real Firefox and WebKit, and MDN's data on older browsers.
# On Debian it installs what it needs.
test-engines: .venv/installed-dev
	$(BIN)/python -m tests.engines.programs
	$(BIOME) ci --error-on-warnings
	xvfb-run --auto-servernum $(BIN)/pytest tests/engines $(ARGS)

# Each test process would otherwise compile them for itself.
kernels: .venv/installed
	$(BIN)/python -m tests.kernels 1 & $(BIN)/python -m tests.kernels 2 && wait $$!

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint templates --check --lint
	$(BIN)/mypy
	$(BIN)/lint-imports

# Python, templates, styles and scripts. The last two need npm.
format: .venv/installed-dev $(BIOME)
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(BIOME) format --write
	$(BIN)/djlint templates --reformat --quiet --warn

$(BIOME): tests/engines/package-lock.json
	cd tests/engines && npm ci --silent --no-audit --no-fund
	@touch $@

# For maintainers, and needs uv. ARGS=--upgrade moves every pin forward.
pins:
	$(PIN) $(ARGS) -o requirements.txt
	$(PIN) $(ARGS) --extra dev -c requirements.txt -o requirements-dev.txt

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Python 3.11 or later is needed; name yours with PYTHON=/path/to/python."; exit 1; }
	$(PYTHON) -m venv .venv

.venv/installed: requirements.txt pyproject.toml | $(BIN)/pip
	$(INSTALL) -r requirements.txt
	$(INSTALL) --editable .
	@touch $@

.venv/installed-dev: requirements-dev.txt .venv/installed
	$(INSTALL) -r requirements-dev.txt
	@touch $@
