PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
AXE := $(VENV)/node_modules/axe-core/axe.min.js

.PHONY: demo test test-slow test-system lint docs installed

demo: $(VENV)/.run
	$(BIN)/gm demo

test: $(VENV)/.dev
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist loadfile

# The few tests that take seconds each.
test-slow: $(VENV)/.dev
	$(BIN)/pytest -q -n auto --maxprocesses 4 -m 'slow and not system'

# Needs a browser, mail programs and servers; .ci/run installs them.
test-system: $(VENV)/.dev $(AXE)
	$(BIN)/pytest -q -m system

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Writes the generated pages under docs/.
docs: $(VENV)/.dev
	$(BIN)/python -m tests.docs.pages

installed: $(VENV)/.dev
	PYTHON=$(abspath $(BIN))/python bash .ci/installed

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev,postgres]'
	touch $@ $(VENV)/.run

# The accessibility checker that tests/accessibility.py runs.
$(AXE): | $(BIN)/python
	npm install --silent --no-save --ignore-scripts --prefix $(VENV) axe-core@4.14.1
