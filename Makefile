PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin

.PHONY: run test lint

run: .venv/installed
	$(BIN)/triptych $(ARGS)

test: .venv/installed
	$(BIN)/python -m pytest $(ARGS)

# mypy names a package after its folder, so it looks at the root through a link named triptych.
lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	mkdir -p .typecheck && ln -sfn .. .typecheck/triptych
	cd .typecheck && $(BIN)/mypy --config-file ../pyproject.toml -p triptych

.venv/installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@
