# Written for GNU make 3.81, which macOS ships.
PYTHON ?= python3
VENV ?= .venv
TOOLS = $(VENV)/.installed

.PHONY: demo test test-slow test-harnesses lint bench workspace examples

demo:
	$(PYTHON) -m prbench demo

test: $(TOOLS)
	$(VENV)/bin/python -m pytest -q -n 2 --dist worksteal -m "not slow and not harness"

test-slow: $(TOOLS)
	$(VENV)/bin/python -m pytest -q -n 2 --dist worksteal -m slow

# Against the real Inspect and Harbor, with the toolkit installed from a wheel. Harbor needs PYTHON to be 3.12 or newer.
test-harnesses:
	$(PYTHON) -m venv .venv-harnesses
	.venv-harnesses/bin/python -m pip install --quiet inspect-ai==0.3.298 harbor==0.26.0 openai pytest .
	.venv-harnesses/bin/python -m pytest -q -m harness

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
