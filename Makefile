# Each target does its own set-up. All that is needed is Python 3.11 or later.

NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))
PYTHON ?= $(shell for name in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$name -c '$(NEW_ENOUGH)' 2>/dev/null && echo $$name && break; done)
WORKERS ?= 2

BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint requirements/constraints.txt

.PHONY: run site test bench chromium

run: .venv/app.stamp
	$(BIN)/fracas serve $(ARGS)

site: .venv/app.stamp
	$(BIN)/fracas build site

test: chromium
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest --numprocesses $(WORKERS) $(ARGS)

bench: chromium
	$(INSTALL) --requirement requirements/bench.txt
	@for bench in e2e/bench_*.py; do echo "== $$bench"; $(BIN)/python $$bench || exit; done

chromium: .venv/test.stamp
	$(BIN)/python e2e/get_chromium.py

$(BIN)/pip:
	$(if $(PYTHON),,$(error Fracas needs Python 3.11 or later on PATH, or PYTHON=/path/to/python))
	$(PYTHON) -m venv .venv

.venv/app.stamp: pyproject.toml requirements/constraints.txt | $(BIN)/pip
	$(INSTALL) --editable .
	@touch $@

.venv/test.stamp: .venv/app.stamp requirements/test.txt
	$(INSTALL) --requirement requirements/test.txt
	@touch $@
