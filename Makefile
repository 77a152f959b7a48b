# Written for GNU make 3.81, which macOS ships.
PYTHON ?= python3
VENV ?= .venv
TOOLS = $(VENV)/.installed

.PHONY: demo test test-slow lint bench workspace examples

demo:
	$(PYTHON) -m prbench demo

test: $(TOOLS)
	$(VENV)/bin/python -m pytest -q -n 2 --dist worksteal -m "not slow"

test-slow: $(TOOLS)
	$(VENV)/bin/python -m pytest -q -n 2 --dist worksteal -m slow

lint: $(TOOLS)
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy

bench:
	$(PYTHON) -m tools.bench

# Rebuilds the demo workspace that the repository ships. It refuses to replace anyone's own.
workspace:
	$(PYTHON) -m tools.ship_workspace

examples:
	$(PYTHON) -m tools.ship_examples

$(TOOLS): pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/python -m pip install --quiet --upgrade pip
	$(VENV)/bin/python -m pip install --quiet --editable ".[dev]"
	touch $@
