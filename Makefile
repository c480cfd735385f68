PYTHON ?= python$(shell cat .python-version)
BIN := $(CURDIR)/.venv/bin

.PHONY: run test lint pins

run: .venv/installed .venv/leiden
	$(BIN)/triptych $(ARGS)

# Without a Chromium on PATH, Playwright fetches its own. Failing that, browser tests skip loudly.
# Idle BLAS and OpenMP threads spin, which beside a second test process doubles the time.
test: .venv/tools
	command -v chromium || command -v chromium-browser || $(BIN)/playwright install chromium || true
	OPENBLAS_NUM_THREADS=1 OMP_WAIT_POLICY=passive $(BIN)/python -m pytest -n 2 $(ARGS)

# mypy names a package after its folder, so it looks at the root through a link named triptych.
lint: .venv/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	mkdir -p .typecheck && ln -sfn .. .typecheck/triptych
	cd .typecheck && $(BIN)/mypy --config-file ../pyproject.toml -p triptych

# Pin what pyproject.toml declares, for every platform and Python that it allows. Needs uv.
COMPILE := uv pip compile pyproject.toml --quiet --universal --upgrade --no-annotate \
	--custom-compile-command "make pins"
pins:
	$(COMPILE) --extra cluster --extra dev -o requirements-dev.txt
	$(COMPILE) --extra leiden | grep '^scikit-network' > requirements-leiden.txt
	sed -i.old '/^-e/d' requirements.txt && rm requirements.txt.old
	$(COMPILE) -c requirements-dev.txt -o requirements.txt
	echo "-e ." >> requirements.txt

.venv/pyvenv.cfg: .python-version
	$(PYTHON) -m venv --clear .venv

.venv/installed: .venv/pyvenv.cfg requirements.txt pyproject.toml
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

# This one has no wheel for our Python. Without a C++ compiler, everything but Leiden still works.
.venv/leiden: .venv/pyvenv.cfg requirements-leiden.txt
	@echo "Compiling scikit-network for Leiden clustering, which takes about two minutes."
	-$(BIN)/python -m pip install --quiet --no-deps -r requirements-leiden.txt
	touch $@

.venv/tools: .venv/installed .venv/leiden requirements-dev.txt
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@
