PYTHON ?= python3
PORT ?= 8000
BIND ?= 0.0.0.0
BIN := .venv/bin

.PHONY: demo test test-toolchains test-wine lint lint-pages catalogues bench check-packages site serve test-site

demo: .venv/installed
	$(BIN)/gridwork solve dance src/gridwork/problems/dance/samples/1.in

test: .venv/installed-dev
	$(BIN)/pytest -n auto --dist worksteal -m 'not toolchain and not site'

test-toolchains: .venv/installed-dev
	$(BIN)/pytest -n auto --dist worksteal -m toolchain

test-site: site .venv/installed-dev
	bwrap --dev-bind / / --unshare-net $(BIN)/pytest -m site  # a browser would call its makers

test-wine:
	.ci/check-wine

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --exclude 'running/(posix|launcher|scripts)' src
	$(BIN)/lint-imports --no-cache --no-logo

lint-pages: site/node_modules/installed
	npm install --no-package-lock --no-audit --no-fund
	node_modules/.bin/tsc
	node_modules/.bin/tsc --project site
	node_modules/.bin/biome ci --error-on-warnings

site: .venv/installed
	$(BIN)/gridwork site --force -o build/site $(PROBLEMS)

serve: .venv/installed
	$(BIN)/gridwork serve --port $(PORT) --bind $(BIND) $(PROBLEMS)

site/node_modules/installed: site/package-lock.json
	cd site && npm ci --no-audit --no-fund
	touch $@

catalogues: .venv/installed-dev
	$(BIN)/python tests/catalogues.py

bench: .venv/installed-dev
	$(BIN)/python -m bench $(PARTS)

check-packages: .venv/installed
	.ci/check-packages --full

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
