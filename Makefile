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
		--upgrade --python-version 3.15 pyproject.toml -o constraints.txt

# Made afresh when the project moves to another Python.
$(BIN)/pip: .python-version
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 15) or sys.exit("Needs Python 3.15 or newer. Try: make PYTHON=python3.15")'
	$(PYTHON) -m venv --clear $(VENV)

$(VENV)/.run: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -c constraints.txt -e .
	@touch $@

$(VENV)/.dev $(VENV)/.bench: $(VENV)/.%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -c constraints.txt -e '.[$*]'
	@touch $@
