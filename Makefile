PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin

.PHONY: run test lint pins

run: .venv/installed
	$(BIN)/triptych $(ARGS)

# Without a Chromium on PATH, Playwright fetches its own. Failing that, browser tests skip loudly.
test: .venv/tools
	command -v chromium || command -v chromium-browser || $(BIN)/playwright install chromium || true
	$(BIN)/python -m pytest -n 2 $(ARGS)

# mypy names a package after its folder, so it looks at the root through a link named triptych.
lint: .venv/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	mkdir -p .typecheck && ln -sfn .. .typecheck/triptych
	cd .typecheck && $(BIN)/mypy --config-file ../pyproject.toml -p triptych

# Pin what pyproject.toml declares, for every platform and Python that it allows. Needs uv.
COMPILE := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-annotate \
	--custom-compile-command "make pins"
pins:
	$(COMPILE) --extra cluster --extra dev -o requirements-dev.txt
	sed -i.old '/^-e/d' requirements.txt && rm requirements.txt.old
	$(COMPILE) -c requirements-dev.txt -o requirements.txt
	echo "-e ." >> requirements.txt

.venv/installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/tools: .venv/installed requirements-dev.txt
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@
