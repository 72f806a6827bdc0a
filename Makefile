# Needs only Python 3.11 or later, and make.
PYTHON ?= python3
VENV ?= .venv
WORKERS ?= 2
BIN := $(VENV)/bin
INSTALLED := $(VENV)/.installed

.PHONY: demo test lint bench install lock docs

demo: $(INSTALLED)
	$(BIN)/qacgen run --sample --per-chapter 2

test: $(INSTALLED)
	$(BIN)/python -m pytest --numprocesses $(WORKERS) $(ARGS)

lint: $(INSTALLED)
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(INSTALLED)
	$(BIN)/python -m benchmarks.performance $(ARGS)

install: $(INSTALLED)

# uv installs the lock many times faster than pip. Without bytecode, the first run would seem to hang in its imports.
# Files are copied, since NLTK refuses data that is hard-linked.
$(INSTALLED): pyproject.toml requirements.lock
	test -x $(BIN)/python || $(PYTHON) -m venv $(VENV)
	test -x $(BIN)/uv || $(BIN)/python -m pip install --quiet --disable-pip-version-check uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode --link-mode copy \
		--requirement requirements.lock --editable .
	touch $@

lock:
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--extra dev pyproject.toml --output-file requirements.lock

docs: $(INSTALLED)
	$(BIN)/python -m docs.generate
