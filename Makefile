PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo serve site test bench docs

demo: .venv/ready
	$(BIN)/starkeel demo

serve: .venv/ready
	$(BIN)/starkeel serve

site: .venv/ready
	$(BIN)/starkeel site dist/site

test: .venv/ready node_modules/ready site
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	npm run --silent lint
	$(BIN)/mypy
	$(BIN)/lint-imports
	STARKEEL_SITE=$(CURDIR)/dist/site $(BIN)/pytest -n auto -rs

bench: .venv/ready
	$(BIN)/python benchmarks/speed.py

docs: .venv/ready
	$(BIN)/python docs/generate.py

.venv/ready: pyproject.toml hatch_build.py
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@

node_modules/ready: package.json
	npm install --silent --no-package-lock --no-audit --no-fund
	touch $@
