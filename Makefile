PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test lint bench image pins

run: $(VENV)/.run
	@$(BIN)/heardback

test: lint
	$(BIN)/pytest -q -n auto

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.bench
	$(BIN)/python -m benchmarks

# Builds the Docker image and tries it. For buildah, see docs/developing.md.
image: $(VENV)/.run
	$(BIN)/python -m scripts.check_image

# Needs uv. One file pins every extra; installs use it as constraints.
pins:
	uv pip compile --quiet --universal --no-header --no-annotate --all-extras \
		--python-version 3.11 pyproject.toml -o constraints.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Needs Python 3.11 or newer. Try: make PYTHON=python3.13")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -c constraints.txt -e .
	@touch $@

$(VENV)/.dev $(VENV)/.bench: $(VENV)/.%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -c constraints.txt -e '.[$*]'
	@touch $@
