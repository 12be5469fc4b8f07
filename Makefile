PYTHON ?= python3
UV := .uv/bin/uv

.PHONY: install run test lint

install: $(UV)
	$(UV) sync --locked --inexact --python $(PYTHON)

run: install
	.venv/bin/elobook start --demo

test: install
	.venv/bin/pytest -n auto

lint: install
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/mypy
	.venv/bin/lint-imports

$(UV):
	$(PYTHON) -m venv .uv
	.uv/bin/pip install --quiet uv
