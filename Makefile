# Needs Python 3.11 to 3.14, pip and make. Everything is installed into .venv.
PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PIP = $(BIN)/python -m pip

.PHONY: demo install test test-pretrained lint bench

demo: install
	$(BIN)/curator demo

install: .venv/installed

test: .venv/installed-dev
	$(BIN)/python -m pytest -n auto --dist loadfile

# It installs PyTorch, and downloads small models from Hugging Face.
test-pretrained: .venv/installed-pretrained
	$(BIN)/python -m pytest --pretrained -m pretrained

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks.speed $(SIZES)

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | .venv/pyvenv.cfg
	$(PIP) install --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | .venv/pyvenv.cfg
	$(PIP) install --editable ".[dev]"
	@touch $@ .venv/installed

.venv/installed-pretrained: .venv/installed-dev
	$(PIP) install --editable ".[dev-pretrained]"
	@touch $@
