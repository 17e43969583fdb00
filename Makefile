PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile
COMPILE := $(BIN)/python -m tools.compiler

.PHONY: demo ready install compile test lint studies test-install test-lowest test-firefox test-model test-grpo schemas docs metagame accounts examples call-logs mutants pins clean

# Three ways to set up, each with more than the last: for one match, for every command, and for
# the tests. The demo's build is the quickest to make, and plays a little slower.
demo: .venv/for-demo
	@DOCTRINE_BUILD=quick $(COMPILE) bc26
	$(BIN)/doctrine match bc26 loyalist opportunist -o out/demo.json
	$(BIN)/doctrine verify out/demo.json
	$(BIN)/doctrine view out/demo.json -o out/demo.html

ready: .venv/for-commands compile

install: .venv/installed compile

# A library is judged by a digest of its source, so file times cannot hide an edit.
compile: .venv/for-demo
	@$(COMPILE) $(GAME)

# Three workers keep two cores busy, since some tests wait on clocks. The tests start hundreds of
# processes, which need the bytecode even where PYTHONDONTWRITEBYTECODE is set.
test: install
	@$(BIN)/python -m compileall -q src
	$(BIN)/pytest -n 3 --dist worksteal -q

.venv/for-demo: pyproject.toml requirements.txt
	@echo "Setting up .venv with the few packages that a match needs"
	@rm -rf *.egg-info # an old one would hide the games added since
	@$(PYTHON) -m venv .venv
	@$(PIP) -c requirements.txt librt mypy platformdirs pydantic setuptools tenacity typer
	@DOCTRINE_PURE=1 $(PIP) --no-deps --no-build-isolation --editable .
	@touch $@

.venv/for-commands: .venv/for-demo
	@echo "Installing the packages that the other commands need"
	@DOCTRINE_PURE=1 $(PIP) -c requirements.txt --no-build-isolation --editable .
	@touch $@

.venv/installed: .venv/for-demo
	@echo "Installing every pinned package, with the extras and the tools for tests"
	@$(PIP) --no-deps -r requirements.txt
	@# On every core, and without the large packages that are installed but never imported.
	@$(BIN)/python -m compileall -qq -j 0 -x '/(tests|debugpy|sympy|transformers)/' .venv/lib || true
	@touch .venv/for-commands $@

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/mypy --strict --platform win32 --cache-dir=.mypy_cache/win32 src # what Windows lacks
	$(BIN)/lint-imports --no-logo

studies: install
	$(BIN)/pytest -m study -q -s

test-install: .venv/installed
	$(BIN)/pytest -m packaging -n auto -q

# The whole suite, with the lowest version of each required package that pyproject.toml allows.
test-lowest: install
	rm -rf build/lowest && mkdir -p build && $(BIN)/python -m tools.lowest >build/lowest.txt
	$(PIP) --no-warn-conflicts --compile --target build/lowest -r build/lowest.txt
	PYTHONPATH="$(CURDIR)/build/lowest" $(BIN)/pytest -n 3 --dist worksteal -q \
		--disable-plugin-autoload -p xdist $(ONLY) # newer versions register plugins that these lack

test-firefox: install build/firefox/app/bin/firefox build/firefox/lib/playwright
	DOCTRINE_BROWSER=firefox PATH="$(CURDIR)/build/firefox/app/bin:$$PATH" \
		PYTHONPATH="$(CURDIR)/build/firefox/lib" $(BIN)/pytest -m browser -q $(ONLY)

# Firefox ESR 153 will also do, but does not tell Playwright when a page saves a file.
build/firefox/app/bin/firefox:
	micromamba create --yes --quiet -p "$(CURDIR)/build/firefox/app" -c conda-forge firefox=157.0

# The pinned Playwright sends a command that Firefox 157 does not know, so this takes an older one.
build/firefox/lib/playwright:
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-warn-conflicts \
		--target build/firefox/lib playwright==1.62.0

test-model: install build/model/llama/bin/llama-server build/model/ollama/bin/ollama \
		build/model/smol.gguf
	$(BIN)/pytest -m model -q -s

test-grpo: install build/grpo/installed
	$(BIN)/pytest -m grpo -q -s

build/grpo/installed: pyproject.toml
	$(PYTHON) -m venv build/grpo
	DOCTRINE_PURE=1 build/grpo/bin/python -m pip install --quiet torch==2.13.0 trl==1.20.0 \
		--editable '.[train]'
	touch $@

build/model/llama/bin/llama-server:
	micromamba create --yes --quiet -p build/model/llama -c conda-forge 'llama.cpp=9222=cpu*'

build/model/ollama/bin/ollama:
	micromamba create --yes --quiet -p build/model/ollama -c conda-forge 'ollama=0.24.0=cpu*'

build/model/smol.gguf:
	$(PYTHON) -m venv build/model/venv
	build/model/venv/bin/python -m pip install --quiet gguf huggingface_hub ml_dtypes safetensors
	build/model/venv/bin/python tools/make_gguf.py $@

schemas: .venv/installed
	$(BIN)/python -m tools.schema_files schemas

docs: .venv/installed
	$(BIN)/python -m tools.doc_tables docs

metagame: install
	$(BIN)/python -m tools.doc_tables docs $(or $(GAME),$(basename $(notdir $(wildcard docs/metagame/*))))

accounts: install
	$(BIN)/python -m tools.accounts $(GAME)

examples: install
	$(BIN)/doctrine match bc26 loyalist opportunist --map barnyard --games 1 -o replays/bc26.json
	$(BIN)/doctrine match bc20 rusher latticer --map saucer --games 1 -o replays/bc20.json
	$(BIN)/doctrine match bc21 turtle muckrush --map caucus --games 1 -o replays/bc21.json
	$(BIN)/doctrine match blossom cuts circles --games 1 -o replays/blossom.json
	$(BIN)/doctrine match reversi mason strangler --games 1 -o replays/reversi.json
	$(BIN)/doctrine match baghchal bold wary --seed 4 --games 1 -o replays/baghchal.json
	$(BIN)/doctrine match relic runner lurker --map thicket --games 1 -o replays/relic.json

call-logs: install
	$(BIN)/python -m tools.record_calls

mutants: .venv/installed
	DOCTRINE_PURE=1 $(BIN)/python -m tools.mutate_rules '$(ONLY)'

# Resolves pyproject.toml afresh, with pins for every platform and version of Python.
pins:
	$(PYTHON) -m venv --clear build/pins
	build/pins/bin/python -m pip install --quiet uv
	build/pins/bin/uv pip compile --quiet --universal --extra dev --no-header --no-annotate \
		--python-version 3.11 --upgrade pyproject.toml -o requirements.txt

clean:
	rm -rf .venv build dist out *.egg-info
	find src \( -name '*.so' -o -name '*.stamp' \) -delete
