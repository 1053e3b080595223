# Every target sets up what it needs in .venv. Pass options as: make study ARGS="-p seeds 5"
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt
PYTEST := $(BIN)/pytest --numprocesses logical --maxprocesses 4 --dist worksteal

.PHONY: study lab test test-quick test-all lint format wheel platforms lower-bounds round-trip

study: .venv/installed
	$(BIN)/workbench study potentials $(ARGS)

lab: .venv/installed
	$(BIN)/workbench lab $(ARGS)

test: .venv/installed-dev
	$(PYTEST) $(ARGS)

test-quick: .venv/installed-dev
	$(PYTEST) -m 'not slow and not thorough' $(ARGS)

test-all: .venv/installed-dev
	$(PYTEST) -m '' $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

format: .venv/installed-dev
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

wheel platforms lower-bounds round-trip: .venv/installed-dev
	.ci/check-$@

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into .venv; the first time takes a few minutes."
	$(INSTALL) --editable .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into .venv, with the test tools; the first time takes a few minutes."
	$(INSTALL) --editable '.[dev]'
	touch $@ .venv/installed
