PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test lint audit docs

demo: $(VENV)/.base
	$(BIN)/proof audit -C examples/duplicate-contract --check interface_contract_duplicates

test: $(VENV)/.test
	$(BIN)/pytest -n auto --junitxml=build/junit.xml $(PYTEST_ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Reads the reports that `make test` and .ci/run leave.
audit: $(VENV)/.base
	$(BIN)/proof audit --fail-level warn

docs: $(VENV)/.base
	$(BIN)/proof help --format markdown > docs/checks.md
	$(BIN)/proof interface icd

$(VENV)/.base: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable .
	@touch $@

$(VENV)/.test $(VENV)/.dev: $(VENV)/.base
	$(BIN)/pip install --quiet --editable ".[$(subst .,,$(@F))]"
	@touch $@
