PYTHON ?= python3
VENV ?= .venv
UV := .uv/bin/uv
SYNC := UV_PROJECT_ENVIRONMENT=$(VENV) $(UV) sync --locked --inexact --python $(PYTHON)

.PHONY: install install-dev run test lint messages screenshots bench

install: $(UV)
	$(SYNC) --no-dev

install-dev: $(UV)
	$(SYNC)

run: install
	$(VENV)/bin/elobook start --demo

# On SQLite, or on the PostgreSQL server that DATABASE_URL names.
test: install-dev
	$(VENV)/bin/pytest -n auto

lint: install-dev
	$(VENV)/bin/ruff check
	$(VENV)/bin/ruff format --check
	ELOBOOK_DATA=.mypy_cache/data $(VENV)/bin/mypy
	$(VENV)/bin/lint-imports

# Brings the translations in step with the source. Needs gettext.
messages: install-dev
	ELOBOOK_DATA=.mypy_cache/data $(VENV)/bin/elobook makemessages --all --no-location --no-obsolete --no-wrap \
		$(addprefix --ignore=,.venv .uv tests benchmarks data mutants)

# The manual's pictures. Needs Chromium.
screenshots: install-dev
	$(VENV)/bin/python docs/screenshots.py

# Needs PostgreSQL's programs and wrk.
bench: $(UV)
	$(SYNC) --group peers
	$(VENV)/bin/python -m benchmarks
	$(VENV)/bin/python -m benchmarks.list_day

$(UV):
	$(PYTHON) -m venv .uv
	.uv/bin/pip install --quiet uv
